package inert

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// WriteJSON writes v as indented JSON that is safe to print in a terminal or a CI log. Strings are
// only spelled differently: a parser gets every character back.
func WriteJSON(w io.Writer, v any) error {
	var plain, safe strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	for _, r := range plain.String() {
		if r != '\n' && isControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, inlineCommand.ReplaceAllString(safe.String(), `#\u0023$1`))
	return err
}
