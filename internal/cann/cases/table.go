package cases

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Problem says why a row, or a whole table, gives no call.
type Problem struct {
	File    string
	Line    int
	Message string
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message) }

// maxTableBytes is room for some tens of thousands of rows.
const maxTableBytes = 32 << 20

// ReadTable returns the calls in a kernel table that are enabled for a chip. A table
// of public API calls gives neither calls nor problems.
func ReadTable(name string, data []byte, def model.Definition, chip cann.Chip) ([]model.Call, []Problem) {
	if len(data) > maxTableBytes {
		return nil, []Problem{{name, 1, fmt.Sprintf("the table is over the limit of %d MiB", maxTableBytes>>20)}}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(textfile.Decode(name, data).Text)
	rows, err := readRows(text)
	if err != nil {
		return nil, []Problem{{name, 1, err.Error()}}
	}
	// A table may serve several operators. If it never names this one, it has another name for it.
	isOurs := func(r row) bool { return squashed(r.cells["op_name"]) == squashed(def.Type) }
	shared := slices.ContainsFunc(rows, isOurs)

	var calls []model.Call
	var problems []Problem
	taken := map[string]bool{}
	for _, r := range rows {
		if other := r.cells["op_name"]; r.err == nil && shared && other != "" && !isOurs(r) {
			if plainWord.MatchString(other) {
				continue
			}
			r.check("op_name", fmt.Errorf("%s is not the name of an operator", brief(other)))
		}
		call, enabled := r.call(def, chip)
		if r.err != nil {
			problems = append(problems, Problem{name, r.line, r.err.Error()})
		} else if enabled {
			// A name identifies a case in reports, so it must not move when a row is added above.
			if call.Name == "" || taken[call.Name] {
				call.Name = strings.TrimPrefix(call.Name+"-"+Fingerprint(call), "-")
			}
			if !taken[call.Name] {
				call.File, call.Line, taken[call.Name] = name, r.line, true
				calls = append(calls, call)
			}
		}
	}
	return calls, problems
}

func squashed(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// readRows finds the header, which may be below a title, and returns the rows under it.
func readRows(text string) ([]row, error) {
	line := 0
	for header := range strings.Lines(text) {
		line, text = line+1, text[len(header):]
		// Spreadsheets save with any of these, by the user's language.
		for _, separator := range ",;\t" {
			columns, _ := newReader(header, separator).Read() // What does not parse is no header.
			columns = mapped(columns, func(column string) string { return strings.Join(strings.Fields(strings.ToLower(column)), "_") })
			switch {
			case slices.Contains(columns, "api_name"):
				return nil, nil
			case slices.Contains(columns, "input_shapes"):
				return readRecords(text, line, columns, separator), repeatedColumn(columns)
			}
		}
	}
	return nil, errors.New("the table has no column named input_shapes")
}

func repeatedColumn(columns []string) error {
	for i, column := range columns {
		isRead := column == "attributes" || strings.HasSuffix(column, "_shapes") || strings.HasSuffix(column, "_dtypes")
		if isRead && slices.Contains(columns[:i], column) {
			return fmt.Errorf("the table has two columns named %s", column)
		}
	}
	return nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// readRecords reads the text below line number above.
func readRecords(text string, above int, columns []string, separator rune) []row {
	var rows []row
	for reader := newReader(text, separator); ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			above += bad.StartLine
			rows = append(rows, row{line: above, err: fmt.Errorf("the row is not valid CSV: %w", bad.Err)})
			// An open quote swallows the rows below, so reading starts again at the next line.
			for range bad.StartLine {
				_, text, _ = strings.Cut(text, "\n")
			}
			reader = newReader(text, separator)
			continue
		}
		record = mapped(record, strings.TrimSpace)
		if strings.Join(record, "") == "" || strings.HasPrefix(record[0], "#") {
			continue
		}
		line, _ := reader.FieldPos(0)
		r := row{line: above + line, cells: map[string]string{}}
		for i, cell := range record {
			if i < len(columns) {
				r.cells[columns[i]] = cell
			} else if cell != "" && columns[len(columns)-1] != "remark" { // Free text may have commas.
				r.err = fmt.Errorf("the row has %d cells and the header has %d; put a cell that has commas in double quotes", len(record), len(columns))
			}
		}
		if r.cells["input_shapes"] != "input_shapes" { // Joined tables repeat their header.
			rows = append(rows, r)
		}
	}
}
