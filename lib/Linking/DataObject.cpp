//===- DataObject.cpp - Bytes as an object file ---------------------------===//

#include "DataObject.h"

#include "PdOp/Runtime/Session.h"
#include "llvm/BinaryFormat/ELF.h"

#include <array>

using namespace llvm::ELF;

void mlir::pdop::writeDataObject(llvm::raw_ostream &stream,
                                 llvm::Triple::ArchType architecture,
                                 llvm::StringRef section,
                                 llvm::StringRef data) {
  enum Section : uint8_t { None, Names, Data, Count };
  std::string names = '\0' + section.str() + '\0';

  Elf64_Ehdr header{};
  std::copy_n(ElfMagic, EI_CLASS, header.e_ident);
  header.e_ident[EI_CLASS] = ELFCLASS64;
  header.e_ident[EI_DATA] = ELFDATA2LSB;
  header.e_ident[EI_VERSION] = header.e_version = EV_CURRENT;
  header.e_type = ET_REL;
  header.e_machine =
      architecture == llvm::Triple::aarch64 ? EM_AARCH64 : EM_X86_64;
  header.e_shoff = header.e_ehsize = sizeof(header);
  header.e_shentsize = sizeof(Elf64_Shdr);
  header.e_shnum = Count;
  header.e_shstrndx = Names;

  std::array<Elf64_Shdr, Count> sections{};
  sections[Names].sh_type = SHT_STRTAB;
  sections[Names].sh_offset = sizeof(header) + sizeof(sections);
  sections[Names].sh_size = names.size();
  sections[Data].sh_name = 1;
  sections[Data].sh_type = SHT_PROGBITS;
  sections[Data].sh_flags = SHF_ALLOC | SHF_GNU_RETAIN;
  sections[Data].sh_offset = sections[Names].sh_offset + names.size();
  sections[Data].sh_size = data.size();
  sections[Data].sh_addralign = pdrt::kAlignment;

  stream.write(reinterpret_cast<const char *>(&header), sizeof(header));
  stream.write(reinterpret_cast<const char *>(&sections), sizeof(sections));
  stream << names << data;
}
