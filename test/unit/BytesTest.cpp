#include "checks/support/Bytes.h"
#include "gtest/gtest.h"
#include <vector>

using namespace clang::embedded_align;

namespace {

enum class Colour : uint8_t { Red, Green };

struct Tree {
  std::string Name;
  int64_t Offset = 0;
  std::optional<Colour> Mark = {};
  std::pair<bool, uint64_t> Limit = {};
  std::vector<Tree> Children = {};
};
auto fieldsOf(Tree &T) {
  return std::tie(T.Name, T.Offset, T.Mark, T.Limit, T.Children);
}

struct Forgetful {
  std::string Kept;
  unsigned Lost;
};
[[maybe_unused]] auto fieldsOf(Forgetful &F) { return std::tie(F.Kept); }

static_assert(ListsAllFields<Tree> && !ListsAllFields<Forgetful>);

const Tree Sample{std::string("a\0b", 3),
                  INT64_MIN,
                  Colour::Green,
                  {true, UINT64_MAX},
                  {{"leaf", -1}}};

TEST(Bytes, ComeBackAsTheyWent) {
  Tree Read;
  ASSERT_TRUE(fromBytes(toBytes(Sample), Read));
  EXPECT_EQ(std::tie(Read.Name, Read.Offset, Read.Mark, Read.Limit),
            std::tie(Sample.Name, Sample.Offset, Sample.Mark, Sample.Limit));
  ASSERT_EQ(Read.Children.size(), 1U);
  EXPECT_EQ(Read.Children[0].Offset, -1);
  EXPECT_FALSE(Read.Children[0].Mark);
}

TEST(Bytes, AreRefusedIfTooFewOrTooMany) {
  std::string Whole = toBytes(Sample);
  Tree Read;
  for (size_t Length = 0; Length < Whole.size(); ++Length)
    EXPECT_FALSE(fromBytes(Whole.substr(0, Length), Read)) << Length;
  EXPECT_FALSE(fromBytes(Whole + '\0', Read));
}

TEST(Bytes, AreRefusedIfANumberIsPadded) {
  uint64_t Number = 0;
  EXPECT_FALSE(fromBytes(std::string(10, '\x80') + '\0', Number));
}

TEST(Bytes, AreRefusedIfANumberDoesNotFit) {
  bool Flag;
  int8_t Small;
  std::vector<int> List;
  EXPECT_FALSE(fromBytes(toBytes(2U), Flag));
  EXPECT_FALSE(fromBytes(toBytes(-129), Small));
  EXPECT_FALSE(fromBytes(toBytes(UINT64_MAX), List));
}

} // namespace
