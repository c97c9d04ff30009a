package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/png"

	"github.com/owners/owners/finding"
)

// heatmapImage returns a picture with one pixel for each cell, or nothing for a map whose sizes
// do not agree. Right cells are transparent, so that it suits both themes.
func heatmapImage(m finding.Heatmap) (template.URL, error) {
	if m.Rows <= 0 || m.Columns <= 0 || len(m.Cells)%m.Rows != 0 || len(m.Cells)/m.Rows != m.Columns {
		return "", nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, m.Columns, m.Rows))
	for i, share := range m.Cells {
		if share > 0 {
			// A single wrong element in a large cell must still show.
			picture.SetNRGBA(i%m.Columns, i/m.Columns, color.NRGBA{R: 229, G: 57, B: 53, A: 128 + share/2})
		}
	}
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())), err
}
