#include "checks/svd/SvdDescription.h"
#include "gtest/gtest.h"

namespace clang::embedded_align {
namespace {

std::optional<WriteEffect> read(StringRef Text) {
  return effectInProse(Text, "OVR");
}

TEST(SvdDescription, SaysHowTheFieldIsCleared) {
  for (StringRef Text :
       {"This bit is cleared by writing 1 to it.", "Overrun. Write 1 to clear",
        "Clear this bit by writing a one to it.",
        "Writing a 1 clears this bit.",
        "Software must write a 1 to this bit to clear it.",
        "Set by hardware and cleared by software (by writing it to 1).",
        "It is cleared by software writing 1 to it or by reading DR.",
        "It is\r\n    cleared by writing a logic one to the OVR bit."})
    EXPECT_EQ(read(Text), OneClears) << Text.str();
  for (StringRef Text :
       {"It is cleared by software by writing it to '0'.", "Write 0 to clear."})
    EXPECT_EQ(read(Text), ZeroClears) << Text.str();
  EXPECT_EQ(read("It can only be toggled by writing 1."), OneToggles);
}

TEST(SvdDescription, SpeaksOfSomethingElse) {
  for (StringRef Text :
       {"Writing 1 to this bit clears the OVR flag in the ISR register.",
        "It is cleared by writing 1 to the OVR bit in the ICR register.",
        "It is cleared by writing 1 to OVRCF.", "Writing 1 clears this FIFO.",
        "This bit cannot be cleared by writing 0.",
        "Write 1 to set. Write 0 to clear.",
        "Set by software, and cleared by writing 0.",
        "Write 0 to clear it on revision A; write 1 to clear it on B.",
        "It can be written only when EN is cleared to 0.", ""})
    EXPECT_EQ(read(Text), std::nullopt) << Text.str();
}

} // namespace
} // namespace clang::embedded_align
