package redact

import (
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// packedApps renames what the apps of a large trace say of people.
func (a *anonymiser) packedApps(word scenario.Value) string {
	apps, err := packed.Decode(word.Text(), word.At())
	if err != nil {
		a.err = err
	}
	for i := range apps {
		app := &apps[i]
		app.Name = a.app(app.Name)
		app.User = a.user(app.User)
		app.Queue = a.queue(app.Queue)
	}
	return packed.Encode(apps)
}
