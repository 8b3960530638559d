#include "checks/svd/SvdElement.h"
#include "checks/svd/SvdFile.h"
#include "checks/svd/SvdImage.h"
#include "checks/svd/SvdParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace clang::embedded_align;
using llvm::formatv;
using llvm::StringRef;

namespace {

std::string element(StringRef Tag, StringRef Name, uint64_t Offset,
                    const std::string &Body = "", StringRef Base = "") {
  return formatv(
      "<{0} derivedFrom='{4}'><name>{1}</name><{5}>{2}</{5}>{3}</{0}>", Tag,
      Name, Offset, Body, Base,
      Tag == "peripheral" ? "baseAddress" : "addressOffset");
}

std::string reg(StringRef Name, uint64_t Offset, const std::string &Body = "",
                StringRef Base = "") {
  return element("register", Name, Offset, Body, Base);
}

std::string peripheral(StringRef Name, uint64_t Address,
                       const std::string &Registers, StringRef Base = "") {
  return element("peripheral", Name, Address,
                 "<registers>" + Registers + "</registers>", Base);
}

std::string dim(uint64_t Count, uint64_t Step, StringRef Index = "") {
  return formatv("<dim>{0}</dim><dimIncrement>{1}</dimIncrement>"
                 "<dimIndex>{2}</dimIndex>",
                 Count, Step, Index);
}

std::string device(const std::string &Peripherals) {
  return "<device><size>16</size><peripherals>" + Peripherals +
         "</peripherals></device>";
}

/// "NAME@ADDRESS/BYTES" for each register, or the error.
std::string listing(StringRef Text) {
  llvm::Expected<Svd> Parsed = parseSvd(Text);
  if (!Parsed)
    return toString(Parsed.takeError());
  std::string All;
  for (const SvdRegister &Next : Parsed->Registers)
    All += formatv("{0}@{1}/{2} ", Next.Name, Next.Address, Next.Traits->Bytes);
  return StringRef(All).rtrim().str();
}

std::string listRegisters(const std::string &Registers) {
  return listing(device(peripheral("P", 100, Registers)));
}

RegisterTraits traitsOf(const std::string &Body) {
  Svd Parsed =
      cantFail(parseSvd(device(peripheral("P", 0, reg("R", 0, Body)))));
  RegisterTraits Traits = *Parsed.Registers.front().Traits;
  Traits.Fields = {};
  return Traits;
}

TEST(Svd, ReadsEverySpellingOfANumber) {
  for (StringRef Text : {"2048", "02048", "+2048", " 0x800\n", "0X800", "2k",
                         "0x2K", "#100000000000", "0b100000000000"})
    EXPECT_EQ(parseSvdNumber(Text), 2048U) << Text.str();
  EXPECT_EQ(parseSvdNumber("3G"), 3ULL << 30);
  for (StringRef Text : {"", "0x", "-1", "12 bits", "#2", "0xffffffffffT"})
    EXPECT_EQ(parseSvdNumber(Text), std::nullopt) << Text.str();
}

TEST(Svd, ExpandsArraysAndNestedClusters) {
  EXPECT_EQ(listRegisters(reg("A[%s]", 0, dim(2, 2)) +
                          reg("B%s", 10, dim(2, 2, "3-4")) +
                          reg("C%s", 20, dim(2, 2, "X-Y")) +
                          reg("%s_D", 30, dim(2, 2, "RX, TX"))),
            "P.A[0]@100/2 P.A[1]@102/2 P.B3@110/2 P.B4@112/2 P.CX@120/2 "
            "P.CY@122/2 P.RX_D@130/2 P.TX_D@132/2");
  std::string Inner =
      element("cluster", "IN", 4, "<size>8</size>" + reg("R", 1));
  EXPECT_EQ(listRegisters(element("cluster", "CH[%s]", 10, dim(2, 16) + Inner)),
            "P.CH[0].IN.R@115/1 P.CH[1].IN.R@131/1");
}

TEST(Svd, DerivesFromEarlierAndLaterElements) {
  EXPECT_EQ(listing(device(peripheral("Q", 200, reg("B", 8), "P") +
                           peripheral("P", 100,
                                      reg("A", 0, "<size>32</size>") +
                                          reg("B", 4, "", "A")) +
                           peripheral("S", 300, reg("C", 0, "", "Q.A")))),
            "P.A@100/4 P.B@104/4 Q.A@200/4 Q.B@208/2 S.C@300/4");
}

TEST(Svd, KeepsTheRestOfAnOddFile) {
  EXPECT_EQ(
      listRegisters(
          "<register><name>NO_OFFSET</name></register>" + reg("", 0) +
          reg("VAST", 0, "<size>4096</size>") +
          reg("ORPHAN", 2, "", "MISSING") + reg("X", 4, "", "Y") +
          reg("Y", 6, "<size>8</size>", "X") +
          element("cluster", "OUT", 8,
                  reg("R", 0) + element("cluster", "SELF", 2, "", "OUT"))),
      "P.ORPHAN@102/2 P.X@104/1 P.Y@106/1 P.OUT.R@108/2 "
      "P.OUT.SELF.R@110/2");
}

TEST(Svd, ListsEachOddElementOnce) {
  std::string Registers =
      "<register><name>A</name><addressOffset>4h</addressOffset></register>" +
      reg("", 0) + reg("B", 0, "<size>128</size>") + reg("C", 2, "", "NONE") +
      reg("D%s", 4, "<dim>2</dim>") + reg("E", 8, "<access>write</access>") +
      reg("F", 10, "<size>wide</size>") +
      reg("G", 12, "<fields><field><name>X</name></field></fields>") +
      reg("SOUND", 14, "<access>Read-Only</access>");
  Svd Parsed = cantFail(parseSvd(
      device(peripheral("P", 0, Registers) + peripheral("Q", 64, "", "P"))));
  EXPECT_EQ(Parsed.Oddities,
            std::vector<StringRef>(
                {"register 'P.A' is left out, since it has no usable address",
                 "register 'P.' is left out, since it has no name",
                 "register 'P.B' is left out, since it is wider than 64 bits",
                 "register 'P.C' is read without its unusable 'derivedFrom'",
                 "register 'P.D%s' is left out, since it has no 'dimIncrement'",
                 "register 'P.E' is read without its unusable 'access'",
                 "register 'P.F' is read without its unusable 'size'",
                 "field 'P.G.X' is left out, since it has no usable bits"}));
}

TEST(Svd, CollectsTheEffectsOfFields) {
  RegisterTraits Traits = traitsOf(
      "<modifiedWriteValues>oneToClear</modifiedWriteValues><fields>"
      "<field><name>A</name><bitOffset>0</bitOffset></field>"
      "<field derivedFrom='A'><name>B</name><lsb>2</lsb><msb>3</msb></field>"
      "<field><name>C%s</name><bitRange>[4:4]</bitRange>" +
      dim(2, 2) +
      "</field>"
      "<field><name>D</name><bitRange>[9:8]</bitRange><readAction>clear"
      "</readAction><modifiedWriteValues>modify</modifiedWriteValues></field>"
      "</fields>");
  EXPECT_EQ(Traits.Writes[OneClears], 0b1011101U);
  EXPECT_TRUE(Traits.IsReadSensitive);
  EXPECT_FALSE(Traits.IsWriteOnly);
}

TEST(Svd, InheritsAccess) {
  std::string Field = "<fields><field><name>F</name><bitOffset>0</bitOffset>";
  std::string WriteOnly = "<access>write-only</access>";
  EXPECT_TRUE(traitsOf(WriteOnly + Field + "</field></fields>").IsWriteOnly);
  EXPECT_FALSE(traitsOf(WriteOnly + Field +
                        "<access>read-write</access></field></fields>")
                   .IsWriteOnly);
}

TEST(Svd, FindsARegisterAtTheLastAddress) {
  Svd Parsed =
      cantFail(parseSvd(device(peripheral("P", UINT64_MAX - 1, reg("R", 0)))));
  EXPECT_EQ(Parsed.overlapping(UINT64_MAX).size(), 1U);
  EXPECT_EQ(Parsed.overlapping(UINT64_MAX - 3, 4).size(), 1U);
  EXPECT_EQ(Parsed.overlapping(UINT64_MAX - 3, 2).size(), 0U);
}

TEST(Svd, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(listRegisters(reg("R%s", 0, dim(1 << 30, 2))),
            "the 'dim' of 'R%s' is above the limit of 65536");
  EXPECT_EQ(listRegisters(element("cluster", "C%s", 0,
                                  dim(4096, 2) + reg("R%s", 0, dim(4096, 2)))),
            "it expands to more than the limit of 2000000 elements");
  std::string Nested = reg("R", 0);
  for (int Depth = 0; Depth < 33; ++Depth)
    Nested = element("cluster", "C", 0, Nested);
  EXPECT_EQ(listRegisters(Nested), "clusters nest deeper than the limit of 32");
  EXPECT_EQ(listing("<html/>"), "its root element is not <device>");
  EXPECT_EQ(listing(device("")), "it describes no register");
}

TEST(Svd, CountsInterruptsUpToTheLast) {
  auto Interrupt = [](StringRef Number) {
    return ("<interrupt><value>" + Number + "</value></interrupt>").str();
  };
  std::string Registers = "<registers>" + reg("R", 0) + "</registers>";
  Svd Device = cantFail(
      parseSvd(device(element("peripheral", "A", 0,
                              Interrupt("39") + Interrupt("-1") + Registers) +
                      element("peripheral", "B", 8, Interrupt("7"), "A"))));
  EXPECT_EQ(Device.InterruptCount, 40U);
  EXPECT_EQ(decodeSvd(encodeSvd(Device))->InterruptCount, 40U);
}

TEST(SvdImage, HoldsAllOfADeviceOrNothing) {
  std::string Flag = "<fields><field><name>F</name><lsb>1</lsb><msb>2</msb>"
                     "<modifiedWriteValues>oneToClear</modifiedWriteValues>"
                     "</field></fields>";
  std::string Image = encodeSvd(cantFail(parseSvd(device(
      peripheral("P", 100, reg("R%s", 0, dim(2, 2) + Flag) + reg("", 8))))));
  std::optional<Svd> Decoded = decodeSvd(Image);
  if (!Decoded)
    FAIL();
  const SvdRegister &Last = Decoded->Registers.back();
  EXPECT_EQ(Last.Name, "P.R1");
  EXPECT_EQ(Last.Address, 102U);
  EXPECT_EQ(Last.Traits->Writes[OneClears], 0b110U);
  EXPECT_EQ(Last.Traits->Fields.front().Name, "F");
  EXPECT_EQ(encodeSvd(*Decoded), Image);

  for (size_t Size = 0; Size < Image.size(); ++Size)
    EXPECT_FALSE(decodeSvd(StringRef(Image).take_front(Size)));
}

TEST(SvdFile, IsReadAgainOnlyIfItChanged) {
  llvm::SmallString<128> Path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("device", "svd", Path));
  llvm::FileRemover Remover(Path);
  auto Save = [&](StringRef Name) {
    std::error_code Failure;
    llvm::raw_fd_ostream(Path, Failure)
        << device(peripheral("P", 0, reg(Name, 0)));
  };
  Save("OLD");
  auto First = cantFail(loadSvd(Path, CacheFolder("")));
  EXPECT_EQ(cantFail(loadSvd(Path, CacheFolder(""))), First);
  Save("NEWER");
  EXPECT_EQ(cantFail(loadSvd(Path, CacheFolder("")))->Registers.front().Name,
            "P.NEWER");
}

} // namespace
