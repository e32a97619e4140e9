package knob

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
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
	// A value that is no number is NaN, and so fails these tests too.
	areAmounts := from >= 0 && from < unlimited && to >= 0
	switch {
	case strings.TrimSpace(c.To) == "":
		return fmt.Sprintf("set %s to a blank", c.Knob.Name())
	case !areAmounts:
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

// Zeroes reports whether the change leaves a queue or a user with none of a share or a limit that it had.
func (c Change) Zeroes() bool {
	p := c.Knob.Property()
	if p == nil || leadingNumber(c.To) != 0 || leadingNumber(c.From) == 0 {
		return false
	}
	hasOwner := c.Knob.Queue != "" || c.Knob.User != "" || strings.Contains(p.Key, "<")
	isTime := p.Kind == setting.Seconds || p.Kind == setting.Millis
	isRank := p == setting.QueuePriority || p == setting.DefaultApplicationPriority
	return hasOwner && !isTime && !isRank
}

// ErrUnbalanced refuses a guarantee that would change the size of a matrix's cluster.
var ErrUnbalanced = errors.New("the leaves beside it cannot make up for this guarantee")

// Turn is Set for a search or a sweep. The guarantees of sibling queues must keep their sum, so what one gains the
// others give, the largest first; those changes are returned too.
func (k Knob) Turn(text, value string) (string, []Change, error) {
	document := scenario.Read(text)
	others, balanced := k.balance(document, value)
	// Hadoop refuses percentages that do not add up, but a matrix would run with a cluster of another size.
	if k.isMatrixGuarantee() && !balanced {
		return "", nil, ErrUnbalanced
	}
	// Gains go first. A matrix's cluster that shrank for a moment could meet a queue's maximum, and take it along.
	changes := append([]Change{{Knob: k, To: value}}, others...)
	if len(others) > 0 && number(others[0].To) > number(others[0].From) {
		changes = append(changes[1:], changes[0])
	}
	for _, change := range changes {
		var err error
		text, err = change.Knob.Set(text, change.To)
		if err != nil {
			return "", others, err
		}
	}
	return text, others, nil
}

func (k Knob) isMatrixGuarantee() bool {
	row, isRow := k.row()
	return isRow && row == scenario.AbsRow
}

// balance works out what the siblings must give for the knob to take a value, and whether that is enough.
func (k Knob) balance(document *scenario.Document, value string) (changes []Change, balanced bool) {
	guarantees := k.capacityGuarantees(document)
	if k.isMatrixGuarantee() {
		guarantees = k.matrixGuarantees(document)
	}
	own := slices.IndexFunc(guarantees, func(p *Position) bool { return p.Knob == k })
	if own < 0 {
		return nil, false
	}
	owed := number(value) - number(guarantees[own].Value)
	siblings := slices.Delete(guarantees, own, own+1)
	slices.SortStableFunc(siblings, func(a, b *Position) int { return cmp.Compare(number(b.Value), number(a.Value)) })
	for _, sibling := range siblings {
		// Weights and absolute resources are NaN here: they need no balancing.
		has := number(sibling.Value)
		if given := min(owed, has); math.Abs(given) > tolerance {
			changes = append(changes, Change{sibling.Knob, sibling.Value, format(has - given)})
			owed -= given
		}
	}
	return changes, math.Abs(owed) <= tolerance
}

// matrixGuarantees lists the guarantees of the leaves among the knob's queue and its siblings.
func (k Knob) matrixGuarantees(document *scenario.Document) []*Position {
	column, err := k.column(document)
	if err != nil || column == 0 {
		return nil
	}
	queues := document.Queues()
	var guarantees []*Position
	for _, child := range queues[queues[column].Parent].Children {
		if q := queues[child]; q.IsLeaf() {
			guarantees = append(guarantees, &Position{Knob{Key: k.Key, Queue: q.Path}, document.CellText(scenario.AbsRow, child)})
		}
	}
	return guarantees
}

// capacityGuarantees lists the capacities of the knob's queue and its siblings, if the knob is a capacity.
func (k Knob) capacityGuarantees(document *scenario.Document) []*Position {
	p, args := setting.Find(k.Key)
	isCapacity := p != nil && strings.HasSuffix(p.Key, ">.capacity")
	if !isCapacity || len(args) == 0 || !strings.HasPrefix(args[0], "root.") {
		return nil
	}
	parent := scenario.ParentPath(args[0])
	var guarantees []*Position
	for _, name := range setting.Split(document.Property(setting.CapacityPrefix + parent + ".queues").Value) {
		args[0] = parent + "." + name
		key := p.Name(args...)
		guarantees = append(guarantees, &Position{Knob{Key: key}, cmp.Or(document.Property(key).Value, "0")})
	}
	return guarantees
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
	n = math.Round(n*1e9) / 1e9
	if n == 0 {
		return "0" // Never -0.
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
