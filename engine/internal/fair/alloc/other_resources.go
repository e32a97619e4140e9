package alloc

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// withoutOtherResources leaves out of a limit the pairs for resources that are not modelled, and warns of them.
//
// Hadoop refuses a name that yarn.resource-types does not list, and that setting may not have been given. A name with a
// namespace, such as yarn.io/gpu, is taken as listed; any other may be a slip for memory-mb, and is left to be refused.
func (r *reader) withoutOtherResources(e *xmltree.Element, limit string) string {
	pairs := strings.Split(limit, ",")
	var kept []string
	for _, pair := range pairs {
		name, _, isPair := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		isOther := strings.Contains(name, "/") || r.problems.HasOtherResource(name)
		if isPair && isOther {
			r.problems.OtherResource(r.at(e), name)
		} else {
			kept = append(kept, pair)
		}
	}
	if len(kept) == 0 {
		return limit
	}
	return strings.Join(kept, ",")
}
