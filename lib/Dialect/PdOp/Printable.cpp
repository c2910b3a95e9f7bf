//===- Printable.cpp - A model's names in messages ------------------------===//

#include "PdOp/Dialect/PdOp/Printable.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;

std::string pdop::makePrintable(llvm::StringRef text) {
  std::string printable;
  while (!text.empty()) {
    const llvm::UTF8 *next = text.bytes_begin();
    llvm::UTF32 character = 0;
    bool isValid =
        llvm::convertUTF8Sequence(&next, text.bytes_end(), &character,
                                  llvm::strictConversion) == llvm::conversionOK;
    llvm::StringRef bytes =
        text.take_front(isValid ? next - text.bytes_begin() : 1);
    text = text.drop_front(bytes.size());

    if (llvm::isSpace(bytes.front()))
      printable += ' ';
    else if (isValid &&
             llvm::sys::unicode::isPrintable(static_cast<int>(character)))
      printable += bytes;
    else
      for (uint8_t byte : bytes.bytes())
        printable += "\\x" + llvm::toHex(byte, /*LowerCase=*/true);
  }
  return printable;
}

std::string pdop::makeLinesPrintable(llvm::StringRef text) {
  return llvm::join(llvm::map_to_vector(llvm::split(text, '\n'), makePrintable),
                    "\n");
}
