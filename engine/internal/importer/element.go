package importer

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// children lists the elements at the end of a way of names, in any letter case. Any element may be nil.
func children(e *xmltree.Element, way ...string) (found []*xmltree.Element) {
	last := len(way) - 1
	parent := child(e, way[:last]...)
	if parent == nil {
		return nil
	}
	for _, c := range parent.Children {
		if strings.EqualFold(c.Name, way[last]) {
			found = append(found, c)
		}
	}
	return found
}

// child is the first element at the end of a way of names, or nil.
func child(e *xmltree.Element, way ...string) *xmltree.Element {
	if e == nil || len(way) == 0 {
		return e
	}
	for _, c := range e.Children {
		if strings.EqualFold(c.Name, way[0]) {
			return child(c, way[1:]...)
		}
	}
	return nil
}

func text(e *xmltree.Element, way ...string) string {
	found := child(e, way...)
	if found == nil {
		return ""
	}
	return strings.TrimSpace(found.Text)
}

// number reads a figure of a reply; one that is absent or below zero is 0.
func (in *input) number(e *xmltree.Element, way ...string) float64 {
	return max(in.figure(e, way...), 0)
}

func (in *input) figure(e *xmltree.Element, way ...string) float64 {
	const most = 1e13
	written := text(e, way...)
	if written == "" {
		return 0
	}
	n, err := strconv.ParseFloat(written, 64)
	if err != nil || !(math.Abs(n) <= most) {
		in.refuse(child(e, way...).Start, "%s must be a number of at most 13 digits, not %s", way[len(way)-1], phrase.Quote(written))
		return 0
	}
	return n
}

func (in *input) whole(e *xmltree.Element, way ...string) int64 { return int64(in.number(e, way...)) }

// signed is whole for a figure that may be below zero.
func (in *input) signed(e *xmltree.Element, way ...string) int64 { return int64(in.figure(e, way...)) }

// amount reads a resource in the spelling of any release.
func (in *input) amount(e *xmltree.Element, way ...string) resource.Amount {
	e = child(e, way...)
	if e != nil && len(e.Children) == 0 {
		return printedAmount(text(e))
	}
	amount := resource.Of(
		cmp.Or(in.whole(e, "memory"), in.whole(e, "memorySize")),
		cmp.Or(in.whole(e, "vCores"), in.whole(e, "virtualCores")),
	)
	for _, listed := range children(e, "resourceInformations", "resourceInformation") {
		amount = further.With(amount, text(listed, "name"), text(listed, "value"))
	}
	return amount
}

// printedAmount reads a text that starts as Hadoop prints a resource: <memory:2048, vCores:1>.
func printedAmount(text string) resource.Amount {
	text, _, _ = strings.Cut(text, ">")
	return further.WithPrinted(resource.Of(figureAfter(text, "memory:"), figureAfter(text, "vCores:")), text)
}

// furtherPairs writes ",name=count" for each further resource of an amount.
func furtherPairs(a resource.Amount) (pairs string) {
	for kind, n := range a.Resources.All() {
		pairs += "," + string(kind) + "=" + digits(n)
	}
	return pairs
}

// decimal drops the noise of a float that was multiplied by 100, as in 30.000002.
func decimal(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }
