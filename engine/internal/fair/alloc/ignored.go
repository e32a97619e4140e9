package alloc

import (
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// fromHadoop1 maps the elements of MapReduce's fair scheduler to what took their place.
var fromHadoop1 = map[string]string{
	"minMaps":                   "minResources",
	"minReduces":                "minResources",
	"maxMaps":                   "maxResources",
	"maxReduces":                "maxResources",
	"maxRunningJobs":            "maxRunningApps",
	"userMaxJobsDefault":        "userMaxAppsDefault",
	"poolMaxJobsDefault":        "queueMaxAppsDefault",
	"defaultPoolSchedulingMode": "defaultQueueSchedulingPolicy",
}

var placeNames = map[setting.Place]string{
	setting.InAllocations: "directly inside <allocations>",
	setting.InQueue:       "inside a <queue>",
	setting.InUser:        "inside a <user>",
}

// maxIgnored is more than a list of problems keeps, and spares the search for likely names beyond that.
const maxIgnored = 1000

// ignore warns of an element that means nothing where it stands, with the likely cause.
func (r *reader) ignore(e *xmltree.Element, place setting.Place) {
	r.ignored++
	if r.ignored > maxIgnored {
		return
	}
	if successor, ok := fromHadoop1[e.Name]; ok {
		r.warn(report.Ignored, e, "Hadoop ignores <%s>, which is from Hadoop 1; YARN has <%s>", e.Name, successor)
		return
	}
	for _, home := range []setting.Place{setting.InAllocations, setting.InQueue} {
		if belongsIn(home, e.Name) {
			r.warn(report.Ignored, e, "Hadoop ignores <%s> %s; it belongs %s", e.Name, placeNames[place], placeNames[home])
			return
		}
	}
	if likely, ok := phrase.Likely(e.Name, elementNames(place)); ok {
		r.warn(report.Ignored, e, "Hadoop ignores the unknown element <%s>; did you mean <%s>?", e.Name, likely)
		return
	}
	r.warn(report.Ignored, e, "Hadoop ignores the unknown element <%s>, and all that is in it", e.Name)
}

func belongsIn(place setting.Place, name string) bool {
	if name == "user" || name == "queue" {
		return place == setting.InAllocations
	}
	return setting.Element(place, name) != nil
}

// elementNames lists the elements that mean something in a place.
func elementNames(place setting.Place) (names []string) {
	switch place {
	case setting.InAllocations:
		names = []string{"queue", "pool", "user"}
	case setting.InQueue:
		names = []string{"queue", "pool"}
	}
	for _, p := range setting.All() {
		if p.Place == place {
			names = append(names, p.Key)
		}
	}
	return names
}
