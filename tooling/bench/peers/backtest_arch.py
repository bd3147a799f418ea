"""Prints the CPU seconds in which arch fits GJR-GARCH with Student t errors to each of some windows.

Reads JSON on standard input: `returns`, and `windows` as pairs of the first row and the row after the last.
"""
import json
import sys
import time

import arch
import numpy as np

case = json.load(sys.stdin)
returns = np.array(case["returns"])
began = time.process_time()
for start, end in case["windows"]:
    window = returns[start:end]
    arch.arch_model(window / window.std(), p=1, o=1, q=1, dist="t", rescale=False).fit(disp="off", show_warning=False)
print(time.process_time() - began)
