package load

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/scenario/yamltree"
)

// AsYAML rewrites the two escapes of JSON that the YAML library refuses: \/ and a pair of surrogates.
func AsYAML(input scenario.Text) scenario.Text {
	text := input.Value
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return input
	}
	var out strings.Builder
	shifts := []shift{{}}
	for {
		before, rest, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found {
			break
		}
		escape, length := yamlEscape(rest)
		out.WriteString(escape)
		if text = rest[length:]; len(escape) != length+1 {
			shifts = append(shifts, shift{out.Len(), len(input.Value) - len(text)})
		}
	}
	return scenario.Text{Value: out.String(), Locate: func(offset int) report.Position { return input.Locate(shifted(shifts, offset)) }}
}

// yamlEscape reads what follows a backslash.
func yamlEscape(rest string) (escape string, length int) {
	if strings.HasPrefix(rest, "/") {
		return "/", 1
	}
	if len(rest) >= 11 && rest[0] == 'u' && rest[5:7] == `\u` {
		high, _ := strconv.ParseUint(rest[1:5], 16, 16)
		low, _ := strconv.ParseUint(rest[7:11], 16, 16)
		if c := utf16.DecodeRune(rune(high), rune(low)); c > 0xffff {
			return fmt.Sprintf(`\U%08X`, c), 11
		}
	}
	length = min(1, len(rest))
	return `\` + rest[:length], length
}

// aliasGuard measures a document as if its aliases were written out.
type aliasGuard struct {
	loader *loader
	sizes  map[*yaml.Node]int // of the anchored nodes that are complete
	added  int
}

func (g *aliasGuard) measure(n *yaml.Node, depth int) (size int, ok bool) {
	const perNode = 8
	if n.Kind == yaml.AliasNode {
		size, complete := g.sizes[n.Alias]
		if g.added += size; !complete {
			g.loader.refuse(n, "the alias *%s refers to a value that contains it", n.Value)
		} else if g.added > limit.AliasBytes {
			g.loader.refuse(n, "aliases stand for more than the limit of %d MiB of text", limit.AliasBytes>>20)
		}
		return size, complete && g.added <= limit.AliasBytes
	}
	if depth > limit.Nesting {
		g.loader.refuse(n, "%s", yamltree.TooDeep)
		return 0, false
	}
	size = perNode + len(n.Value)
	for _, child := range n.Content {
		more, ok := g.measure(child, depth+1)
		if size += more; !ok {
			return 0, false
		}
	}
	if n.Anchor != "" {
		g.sizes[n] = size
	}
	return size, true
}
