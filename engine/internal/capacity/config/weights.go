package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

type userWeight struct {
	user string
	Float
}

func (w userWeight) compareUser(user string) int { return strings.Compare(w.user, user) }

// Weight is a user's weight in the queue, set here or on the nearest ancestor.
func (q *Queue) Weight(user string) Float {
	for above := q; above != nil; above = above.Parent {
		i, found := slices.BinarySearchFunc(above.weights, user, userWeight.compareUser)
		if found {
			return above.weights[i].Float
		}
	}
	return Float{N: 1}
}

// indexWeightKey notes that a queue or a template has a weight for a user.
func (c *Config) indexWeightKey(p scenario.Property, path, user string) {
	const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	isWord := strings.Trim(user, wordCharacters) == ""
	if !isWord && !c.has(setting.DottedUserWeights) {
		c.problems.Warn(report.Ignored, p.KeyAt, "%s ignores the weight of %s, because it reads only names of letters, digits and _",
			c.scenario.Without(setting.DottedUserWeights), user)
		return
	}
	c.weightsOf[path] = append(c.weightsOf[path], user)
}

// readWeights passes over templates, as Hadoop does, unless the template is all that the queue sees.
func (q *Queue) readWeights() {
	path := q.Path
	if q.seesOnlyTemplate() {
		path = q.templatePath()
	}
	for _, user := range slices.Sorted(slices.Values(q.config.weightsOf[path])) {
		v := q.config.conf.Get(setting.UserWeight, path, user)
		v.User = user
		q.weights = append(q.weights, userWeight{user, number(v)})
	}
}

// checkWeights checks the weights that are in effect in a leaf. One that a nearer queue overrides does not matter.
func (q *Queue) checkWeights() {
	most := 100 / min(q.MinUserPercent.N, 100)
	for above := q; above != nil; above = above.Parent {
		for _, w := range above.weights {
			outOfRange := w.N < 0 || w.N > most
			if outOfRange && q.Weight(w.user) == w.Float {
				q.config.refuse(w.Setting, "the weight of %s is %v, and in %s it must be between 0 and %v (100 over its minimum-user-limit-percent)",
					w.user, w.N, q.Path, most)
			}
		}
	}
}
