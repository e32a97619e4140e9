package engine

import (
	"github.com/yarnlab/yarnlab/engine/internal/redact"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Redacted stands where WithoutSecrets found a secret.
const Redacted = redact.Mark

// WithoutSecrets replaces the passwords and keys in a text with Redacted. The text need not be a valid scenario.
// If it is one, it also loses its raw copies of the files that it was imported from.
func WithoutSecrets(text string) string {
	if shorter, err := scenario.Read(text).WithoutCopies(); err == nil {
		text = shorter
	}
	return redact.Secrets(text)
}

// Anonymise rewrites scenarios with other names for their users, groups, apps and hosts, the same in each. It leaves
// out comments, titles and the properties that a run does not read. Queues keep their names, unless those are people's.
func Anonymise(scenarios ...string) ([]string, error) { return redact.Anonymise(scenarios) }
