// Package export writes a scenario in the forms that people take back to Hadoop.
package export

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// YAML returns a valid scenario's text as it is, or laid out as YAML if it is JSON.
func YAML(text string) (string, error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return text, nil
	}
	text, _ = yamltree.FromJSON(text)
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	layOut(&document, 0)
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&document); err != nil {
		return "", err
	}
	err := encoder.Close()
	return out.String(), err
}

// layOut leaves the encoder to choose, except that a short map or list below the top stays on one line.
func layOut(n *yaml.Node, depth int) {
	flat := depth > 2 && len(n.Content) > 0
	for _, child := range n.Content {
		layOut(child, depth+1)
		flat = flat && child.Kind == yaml.ScalarNode && len(child.Value) < 30
	}
	if n.Style = 0; flat {
		n.Style = yaml.FlowStyle
	}
}
