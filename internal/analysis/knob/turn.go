package knob

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Change is one knob turned from one value to another. From is empty where nothing was set.
type Change struct {
	Knob Knob   `json:"setting"`
	From string `json:"from"`
	To   string `json:"to"`
}

// MarshalText gives the knob's name.
func (k Knob) MarshalText() ([]byte, error) { return []byte(k.Name()), nil }

// String words the change as an instruction, such as "raise root.a.weight from 1 to 2".
func (c Change) String() string {
	from, to := leadingNumber(c.From), leadingNumber(c.To)
	switch {
	case c.From == "" || math.IsNaN(from) || math.IsNaN(to) || from < 0 || to < 0 || from >= unlimited:
		return fmt.Sprintf("set %s to %s", c.Knob.Name(), c.To)
	case to > from:
		return fmt.Sprintf("raise %s from %s to %s", c.Knob.Name(), c.From, c.To)
	}
	return fmt.Sprintf("lower %s from %s to %s", c.Knob.Name(), c.From, c.To)
}

// IsProposal reports whether the change brings in what no Hadoop release has.
func (c Change) IsProposal() bool {
	p := c.Knob.Property()
	return p != nil && p.Proposal && !Same(c.To, p.Default)
}

// ErrUnbalanced refuses a guarantee that would change the size of a matrix's cluster.
var ErrUnbalanced = errors.New("the leaves beside it cannot make up for this guarantee")

// Turn is Set for a search or a sweep. The guarantees of sibling queues must keep their sum, so what one gains the
// others give, the largest first; those changes are returned too.
func (k Knob) Turn(text, value string) (string, []Change, error) {
	others, balanced := k.balance(text, value)
	// Hadoop refuses percentages that do not add up, but a matrix would run with a cluster of another size.
	if row, isRow := k.row(); isRow && row == matrix.Abs && !balanced {
		return "", nil, ErrUnbalanced
	}
	text, err := k.Set(text, value)
	for _, other := range others {
		if err == nil {
			text, err = other.Knob.Set(text, other.To)
		}
	}
	return text, others, err
}

type guarantee struct {
	knob  Knob
	value string
}

func (k Knob) balance(text, value string) (changes []Change, balanced bool) {
	all := k.siblings(text)
	own := slices.IndexFunc(all, func(g guarantee) bool { return g.knob == k })
	if own < 0 {
		return nil, false
	}
	owed := number(value) - number(all[own].value)
	all = slices.Delete(all, own, own+1)
	slices.SortStableFunc(all, func(a, b guarantee) int { return cmp.Compare(number(b.value), number(a.value)) })
	for _, other := range all {
		// Weights and absolute resources are NaN here: they need no balancing.
		if given := min(owed, number(other.value)); math.Abs(given) > tolerance {
			changes = append(changes, Change{other.knob, other.value, format(number(other.value) - given)})
			owed -= given
		}
	}
	return changes, math.Abs(owed) <= tolerance
}

// siblings lists the guarantees of the queue and its siblings, if the knob is one.
func (k Knob) siblings(text string) (all []guarantee) {
	if row, isRow := k.row(); isRow && row == matrix.Abs {
		_, m, column, err := k.column(text)
		if err != nil || column == 0 {
			return nil
		}
		for _, child := range m.Queues[m.Queues[column].Parent].Children {
			if q := m.Queues[child]; q.Leaf() {
				all = append(all, guarantee{Knob{Key: k.Key, Queue: q.Path}, m.Cells[row][child].Text})
			}
		}
		return all
	}
	p, args := setting.Find(k.Key)
	if p == nil || !strings.HasSuffix(p.Key, ">.capacity") || len(args) == 0 || !strings.HasPrefix(args[0], "root.") {
		return nil
	}
	written, err := edit.Properties(text)
	if err != nil {
		return nil
	}
	parent := args[0][:strings.LastIndex(args[0], ".")]
	names, _ := written(setting.CapacityPrefix + parent + ".queues")
	for _, name := range setting.Split(names) {
		args[0] = parent + "." + name
		value, _ := written(p.Name(args...))
		all = append(all, guarantee{Knob{Key: p.Name(args...)}, cmp.Or(value, "0")})
	}
	return all
}

// number is the value of a plain number, and NaN for any other text.
func number(text string) float64 {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

// format drops the noise that sums of decimal fractions gather.
func format(n float64) string {
	if n = math.Round(n*1e9) / 1e9; n == 0 {
		return "0" // Never -0.
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
