package alloc

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// readNamedLimit checks the names in a limit, and parses it.
//
// Hadoop refuses a name that yarn.resource-types does not list, and that setting may not have been given. A name with a
// namespace, such as yarn.io/gpu, is then left out; any other may be a slip for memory-mb, and is refused.
func (r *reader) readNamedLimit(e *xmltree.Element, text string, omitted resource.Amount) (Limit, error) {
	var leftOut []resource.Kind
	for pair := range strings.SplitSeq(text, ",") {
		name, _, isPair := strings.Cut(pair, "=")
		kind := resource.Kind(trim(name))
		switch {
		case !isPair || slices.Contains(r.types.Kinds(), kind):
		case r.types.IsListed || !strings.Contains(name, "/") || len(leftOut) == limit.ResourceTypes:
			return Limit{}, fmt.Errorf("the resources are %s, not %q", r.listOfKinds(), kind)
		default:
			r.problems.UnlistedResource(r.at(e), string(kind))
			leftOut = append(leftOut, kind)
		}
	}
	parsed, err := parseLimit(text, omitted)
	for _, kind := range leftOut {
		parsed.Amount = parsed.Amount.With(kind, 0)
	}
	return parsed, err
}

func (r *reader) listOfKinds() string {
	var names []string
	for _, kind := range r.types.Kinds() {
		names = append(names, string(kind))
	}
	return phrase.List(names)
}

// warnOfShortMaximum warns of a maximum in one of the two spellings that know only memory and vcores.
func (r *reader) warnOfShortMaximum(e *xmltree.Element, text string) {
	if len(r.types.Further) == 0 {
		return
	}
	kind := r.types.Further[0]
	if !r.hadoop.Has(setting.FairNamedResources) {
		r.warn(report.Surprise, e, "in %s, any <%s> allows none of %s", r.hadoop.Without(setting.FairNamedResources), e.Name, kind)
		return
	}
	isOnePercentage := strings.Contains(text, "%") && !strings.Contains(text, ",")
	if strings.Contains(text, "=") || isOnePercentage {
		return
	}
	r.warn(report.Surprise, e, "<%s> leaves out %s, which in this spelling Hadoop takes as none, not as no limit; "+
		"write it as memory-mb=..., vcores=..., %s=...", e.Name, kind, kind)
}

// withoutFurther is a percentage as Hadoop applied it before YARN-7556: to memory and vcores, with none of the rest.
func (l Limit) withoutFurther() Limit {
	named := fractions{resource.Memory: l.ofOthers, resource.VCores: l.ofOthers}
	maps.Copy(named, l.fractions)
	return Limit{Relative: true, fractions: named}
}
