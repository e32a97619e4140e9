package yamltree

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

// Resolve returns the node that an alias stands for, and any other node itself.
func Resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// SameKey matches a scenario's own keys in any letter case. Hadoop's dotted names are exact.
func SameKey(written, key string) bool {
	return written == key || !strings.Contains(key, ".") && strings.EqualFold(written, key)
}

// CheckAliases measures a tree as if its aliases were written out. It returns the node at which the tree passes a
// limit, and why. If it returns nil, a walk that follows aliases is safe.
func CheckAliases(root *yaml.Node) (culprit *yaml.Node, message string) {
	guard := aliasGuard{sizes: map[*yaml.Node]int{}}
	guard.measure(root, 0)
	return guard.culprit, guard.message
}

type aliasGuard struct {
	sizes   map[*yaml.Node]int // of the anchored nodes that have been measured to their end
	added   int                // the bytes that the aliases stand for
	culprit *yaml.Node
	message string
}

func (g *aliasGuard) refuse(n *yaml.Node, message string) {
	g.culprit = n
	g.message = message
}

func (g *aliasGuard) measure(n *yaml.Node, depth int) int {
	const bytesPerNode = 8
	if n.Kind == yaml.AliasNode {
		return g.measureAlias(n)
	}
	if depth > limit.Nesting {
		g.refuse(n, TooDeep)
		return 0
	}
	size := bytesPerNode + len(n.Value)
	for _, child := range n.Content {
		size += g.measure(child, depth+1)
		if g.culprit != nil {
			return 0
		}
	}
	if n.Anchor != "" {
		g.sizes[n] = size
	}
	return size
}

func (g *aliasGuard) measureAlias(n *yaml.Node) int {
	size, complete := g.sizes[n.Alias]
	g.added += size
	switch {
	case !complete:
		g.refuse(n, "the alias *"+n.Value+" refers to a value that contains it")
	case g.added > limit.AliasBytes:
		g.refuse(n, fmt.Sprintf("aliases stand for more than the limit of %d MiB of text", limit.AliasBytes>>20))
	}
	return size
}
