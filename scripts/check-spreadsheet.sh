#!/usr/bin/env bash
# Opens the CSV and the workbook in LibreOffice Calc, and checks the totals and that every label is
# still text. Needs `soffice` on PATH.
#
#   scripts/check-spreadsheet.sh [PROGRAM]      (default: target/release/dlx-calendar)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
program=$(realpath "${1:-$root/target/release/dlx-calendar}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect WHAT WANTED GOT
expect() {
    [[ $2 == "$3" ]] && return
    printf '%s: %s: expected\n%s\nbut got\n%s\n' "${0##*/}" "$1" "$2" "$3" >&2
    exit 1
}

calc() {
    soffice "-env:UserInstallation=file://$work/profile" --headless "$@" >>calc.log 2>&1
}

# Saves each sheet as DIRECTORY/FILE-SHEET.csv, split by `|`. Only text is quoted, and formulas are
# written out, so a label that became a number, a date or a formula shows.
save_sheets() {
    calc --convert-to 'csv:Text - txt - csv (StarCalc):124,34,76,1,,0,true,true,false,true,false,-1' \
        --outdir "$@"
}

# The sum of the numbers in a saved sheet, from this column on.
total() {
    awk -F'|' -v from="$2" '{ for (i = from; i <= NF; i++) if ($i ~ /^[0-9]+$/) sum += $i }
        END { print sum }' "$1"
}

# The distinct labels of a saved table of pairs.
labels() {
    tail -n +2 "$1" | cut -d'|' -f1,2 | tr '|' '\n' | LC_ALL=C sort -u | paste -s -d' ' -
}

for format in csv xlsx; do
    "$program" count --quiet --all-pairs --puzzle dragonfjord -o "pairs.$format"
    "$program" count --quiet --all-pairs --puzzle "$root/tests/puzzles/hostile-labels.toml" \
        -o "hostile.$format"
done
save_sheets book pairs.xlsx hostile.xlsx
# As the import dialog starts: commas, UTF-8, and no guessing at "special numbers".
save_sheets plain --infilter='CSV:44,34,76,1,,1033,false,false' pairs.csv hostile.csv
calc --convert-to fods pairs.xlsx

reference=$root/tests/reference/dragonfjord-all-pairs.csv
for sheet in book/pairs-Counts.csv plain/pairs-pairs.csv; do
    expect "the rows of $sheet" "$(<"$reference")" "$(tr -d '"' <"$sheet" | tr '|' ,)"
    expect "the total of $sheet" 59787 "$(total "$sheet" 4)"
done
expect 'the map of dates' 24405 "$(total book/pairs-Dates.csv 1)"
expect 'the map of pairs' $((2 * 59787)) "$(total book/pairs-Pairs.csv 1)"
expect 'the summary' '"Solutions"|59787|' "$(grep -m 1 '^"Solutions"' book/pairs-Summary.csv)"

expect 'the labels in the workbook' '"&amp;" "-2" "1/2" "<b>" "=1+1" "@A1" "Oct-6" "a,""b"""' \
    "$(labels book/hostile-Counts.csv)"
expect 'the labels in the CSV' "\"&amp;\" \"'-2\" \"'=1+1\" \"'@A1\" \"1/2\" \"<b>\" \"Oct-6\" \"a,\"\"b\"\"\"" \
    "$(labels plain/hostile-hostile.csv)"

for part in 'chart:class="chart:bar"' 'table:display-filter-buttons="true"'; do
    grep -q "$part" pairs.fods || expect 'the workbook' "$part" 'no such thing'
done
echo "${0##*/}: the totals are right, and every label is text"
