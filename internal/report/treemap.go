package report

import (
	"fmt"
	"html/template"
)

// box is a rectangle.
type box struct{ x, y, width, height float64 }

// within gives the place of a box in percent of another, so that a map fits any screen.
func (b box) within(outer box) template.CSS {
	across, down := 100/outer.width, 100/outer.height
	return template.CSS(fmt.Sprintf("left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%", (b.x-outer.x)*across, (b.y-outer.y)*down, b.width*across, b.height*down))
}

// squarify divides a box into one for each size, which are positive and come largest first. It fills a strip
// along the shorter side for as long as that makes the strip's boxes more square.
func squarify(free box, sizes []int) (boxes []box) {
	total := 0
	for _, size := range sizes {
		total += size
	}
	scale := free.width * free.height / float64(total)
	for len(sizes) > 0 {
		side := min(free.width, free.height)
		// worst is the ratio of the sides of the least square box, in a strip of the first n.
		worst := func(n, sum int) float64 {
			depth := float64(sum) * scale / side
			return max(float64(sizes[0])*scale/(depth*depth), depth*depth/(float64(sizes[n-1])*scale))
		}
		n, sum := 1, sizes[0]
		for n < len(sizes) && worst(n+1, sum+sizes[n]) <= worst(n, sum) {
			n, sum = n+1, sum+sizes[n]
		}
		depth, along, upright := float64(sum)*scale/side, 0.0, free.width >= free.height
		for _, size := range sizes[:n] {
			length := float64(size) * scale / depth
			if upright {
				boxes = append(boxes, box{free.x, free.y + along, depth, length})
			} else {
				boxes = append(boxes, box{free.x + along, free.y, length, depth})
			}
			along += length
		}
		if sizes = sizes[n:]; upright {
			free.x, free.width = free.x+depth, free.width-depth
		} else {
			free.y, free.height = free.y+depth, free.height-depth
		}
	}
	return boxes
}
