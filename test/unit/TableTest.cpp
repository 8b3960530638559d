#include "checks/model/device/table/Table.h"
#include "gtest/gtest.h"

namespace clang::embedded_align {
namespace {

TEST(Table, BuiltInRowsAreValidAndNameTheirSource) {
  ASSERT_FALSE(builtInTables().empty());
  for (StringRef Text : builtInTables()) {
    ASSERT_EQ(toString(validateTable(Text)), "");
    for (const TableRow &Row : cantFail(splitTable(Text))) {
      EXPECT_FALSE(Row.Family.empty()) << Row.Subject.str();
      EXPECT_FALSE(Row.Source.empty()) << Row.Subject.str();
    }
  }
}

TEST(Table, MatchesWholeNames) {
  TableRow Row = cantFail(splitTable("*.{,CH}INTFLAG oneToClear all")).front();
  EXPECT_TRUE(Row.names("Tc.INTFLAG"));
  EXPECT_TRUE(Row.names("Dmac.CHINTFLAG"));
  EXPECT_FALSE(Row.names("Pwm.MCINTFLAG"));
  EXPECT_FALSE(Row.names("Tc.INTFLAGS"));
  EXPECT_FALSE(Row.names("INTFLAG"));
}

TEST(Table, NamesTheLineAndTheFault) {
  constexpr std::pair<StringRef, StringRef> Cases[] = {
      {"\n# a remark\na.B", "in line 3, expected oneToClear, "},
      {"a.B oneToClear", "in line 1, expected the bits, or 'all'"},
      {"a.B oneToClear A_{B", "in line 1, 'A_{B' is neither"},
      {"a.B oneToClear A=x", "in line 1, 'A=x' is neither"},
      {"a.B plain all", "in line 1, expected nothing after 'plain'"},
      {"a.[B oneToClear all", "in line 1, invalid glob pattern"},
      {"BASE widths 32", "in line 1, expected a range as FIRST+SIZE"},
      {"0xFFFFFFFFFFFFFFFE+4 widths 8", "in line 1, the range goes past"},
      {"BASE+4 widths 24", "in line 1, expected widths in bits"}};
  for (auto [Text, Start] : Cases)
    EXPECT_EQ(toString(validateTable(Text)).substr(0, Start.size()), Start);
}

} // namespace
} // namespace clang::embedded_align
