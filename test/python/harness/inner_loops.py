"""The innermost loops of a library for Arm, and llvm-mca's view of them."""

import re
import subprocess

FMA_UNITS = {"neoverse-n1": 2}


def find_loops(library, mnemonic):
    """The assembly of each loop without inner branches that has this instruction."""
    command = ["llvm-objdump", "-d", "--no-show-raw-insn", "--mattr=+dotprod", library]
    listing = subprocess.check_output(command, text=True)
    loops, straight = [], {}
    for address, text in re.findall(r"^ *([0-9a-f]+): +\t([^<\n]*)", listing, re.M):
        straight[int(address, 16)] = text
        if branch := re.match(r"(?:b|b\.\w+|[ct]bn?z)\t.*0x(\w+) $", text):
            if (start := int(branch[1], 16)) in straight:
                body = [line for place, line in straight.items() if place >= start]
                body[-1] = text.replace(f"0x{branch[1]}", "loop")
                loops.append("\n".join(["loop:", *body]))
            straight = {}
    return [loop for loop in loops if f"\n{mnemonic}\t" in loop]


def share_of_peak(loop, cpu="neoverse-n1"):
    """The multiply-adds in a cycle, over those that the CPU can do."""
    trips = 200
    flags = "-mtriple=aarch64", f"-mcpu={cpu}", f"-iterations={trips}"
    report = subprocess.check_output(["llvm-mca", *flags], input=loop, text=True)
    cycles = int(re.search(r"Total Cycles: +(\d+)", report)[1])
    return loop.count("\nfmla\t") * trips / cycles / FMA_UNITS[cpu]
