#include "checks/model/Region.h"
#include "gtest/gtest.h"

using namespace clang::embedded_align;

namespace {

TEST(Region, ReadsRangesKindsAndWidths) {
  std::vector<Region> All = cantFail(
      parseRegions(" 0x100 - 0x1FF : Device : 16, 32;\r\n0x2000+4k:memory;\n"));
  ASSERT_EQ(All.size(), 2U);
  EXPECT_TRUE(All[0].IsDevice && All[0].contains(0x1ff));
  EXPECT_TRUE(All[0].accepts(2) && All[0].accepts(4) && !All[0].accepts(1));
  EXPECT_EQ(All[1].Last, 0x2fffU);
  EXPECT_TRUE(!All[1].IsDevice && All[1].accepts(1));
}

TEST(Region, RefusesAnEntryThatIsNotWhole) {
  for (const char *Text :
       {"0x100:device", "0x100-0x1ff", "0x200-0x100:device", "0+0:device",
        "0xffffffffffffffff+2:device", "0-1:device:4", "0-1:device:32:8"})
    EXPECT_TRUE(errorToBool(parseRegions(Text).takeError())) << Text;
}

} // namespace
