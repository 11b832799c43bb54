#!/bin/sh
# Makes english.txt from Debian's `scowl` package (2020.12.07). SCOWL-NOTICES has its licence.
#
# The list is the common words (levels 10, 20 and 35) of 3 to 12 letters from a to z, less those
# that match a line of unfit.txt. SCOWL's own taboo lists leave slurs and sexual words in.
set -eu
export LC_ALL=C
scowl=${1:-/usr/share/dict/scowl}
cd "$(dirname "$0")"

for level in 10 20 35; do
    cat "$scowl/english-words.$level" "$scowl/american-words.$level"
done | grep -axE '[a-z]{3,12}' | grep -vxEf unfit.txt | sort -u > english.txt
