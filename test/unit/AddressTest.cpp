#include "checks/model/address/Address.h"
#include "gtest/gtest.h"

using namespace clang::embedded_align;
using llvm::Align;

namespace {

TEST(Address, KnowsRemaindersUpToItsModulus) {
  Address TwoPastFour{nullptr};
  TwoPastFour.Bits =
      llvm::KnownBits::makeConstant(llvm::APInt(2, 2)).anyext(64);
  EXPECT_EQ(TwoPastFour.alignment(), Align(2));
  EXPECT_EQ(TwoPastFour.remainder(Align(4)), 2U);
  EXPECT_EQ(TwoPastFour.remainder(Align(8)), std::nullopt);
  EXPECT_FALSE(TwoPastFour.isMisaligned(Align(2)));
  EXPECT_TRUE(TwoPastFour.isMisaligned(Align(8)));
}

TEST(Address, UnknownIsNeitherAlignedNorMisaligned) {
  Address Unknown{nullptr};
  EXPECT_EQ(Unknown.alignment(), Align(1));
  EXPECT_FALSE(Unknown.isMisaligned(Align(2)));
}

} // namespace
