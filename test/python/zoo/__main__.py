"""Usage: python -m zoo NAME

Prints the directory of a model, which is exported if need be.
"""

import argparse

from zoo import MODELS, directory_of

parser = argparse.ArgumentParser(prog="python -m zoo")
parser.add_argument("name", choices=MODELS)
print(directory_of(parser.parse_args().name))
