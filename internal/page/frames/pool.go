package frames

import "strings"

// pool keeps markup as runs of shared pieces. Frames differ little, but they are too long for gzip to see that.
type pool struct {
	pieces []string
	markup [][]int
	known  map[string]int
	// starts has the latest place in pieces of each pair of neighbours.
	starts map[[2]string]int
}

func newPool() *pool { return &pool{known: map[string]int{}, starts: map[[2]string]int{}} }

// add returns the index of some markup.
func (p *pool) add(markup string) int {
	if index, ok := p.known[markup]; ok {
		return index
	}
	runs := []int{}
	for rest := split(markup); len(rest) > 0; {
		first, count := p.match(rest)
		if count == 0 {
			first = p.push(rest[0])
			count = 1
		}
		rest = rest[count:]
		last := len(runs) - 1
		if last > 0 && runs[last-1]+runs[last] == first {
			runs[last] += count
		} else {
			runs = append(runs, first, count)
		}
	}
	p.known[markup] = len(p.markup)
	p.markup = append(p.markup, runs)
	return len(p.markup) - 1
}

// match finds a run of the pool that wanted starts with.
func (p *pool) match(wanted []string) (first, count int) {
	if len(wanted) < 2 {
		return 0, 0
	}
	first, found := p.starts[[2]string{wanted[0], wanted[1]}]
	for found && count < len(wanted) && first+count < len(p.pieces) && p.pieces[first+count] == wanted[count] {
		count++
	}
	return first, count
}

func (p *pool) push(piece string) int {
	index := len(p.pieces)
	if index > 0 {
		p.starts[[2]string{p.pieces[index-1], piece}] = index - 1
	}
	p.pieces = append(p.pieces, piece)
	return index
}

// split cuts before each tag, and before each parameter of a link.
func split(markup string) (pieces []string) {
	for markup != "" {
		end := 1 + strings.IndexAny(markup[1:], "<&")
		if end == 0 {
			end = len(markup)
		}
		pieces = append(pieces, markup[:end])
		markup = markup[end:]
	}
	return pieces
}
