package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/held"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/section"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Open is Import for someone who opens files one after another. Files that go with the scenario in text join it: they
// are imported together with the files that it holds, and the parts that the user has edited are then put back. Any
// other files make a new scenario. It returns nil if they are refused.
func Open(text string, files []File, problems *problem.List) *Result {
	probe := &job{problems: &problem.List{}}
	probe.addAll(files)
	if probe.problems.Err() != nil {
		return Import(files, "", problems)
	}
	document := scenario.Read(text)
	o := &opening{document: document, sections: section.Split(text), record: held.Read(document), newer: probe.inputs}
	if o.canJoin() {
		found := &problem.List{}
		if result := o.join(files, found); result != nil || found.Err() != nil {
			problems.Add(slices.Concat(found.Refusals(), found.Warnings())...)
			return result
		}
		// The queues are of the other scheduler, so they make a new scenario. The workload moves there.
		files = slices.Concat(files, o.heldWorkload())
	}
	return importKeeping(files, problems)
}

// opening is a scenario with the files that are opened on top of it.
type opening struct {
	document *scenario.Document
	sections section.List
	record   held.Record
	newer    []*input
}

func (o *opening) source() string { return string(o.document.Source()) }

func (o *opening) canJoin() bool {
	if setting.ScopeOf(o.source()) == setting.Testbed || len(o.newer) == 0 {
		return false
	}
	for _, in := range o.newer {
		// A few pasted lines about queues are a question of their own, and no newer queue file.
		isFile := in.fileName() != "" || in.isWholeXML() || len(in.parsed().replies) > 0
		takesQueues := isFile && len(o.record.Files) > 0
		if in.role == standsAlone || in.role == hasQueues && !takesQueues {
			return false
		}
		if in.kind == schedulerReply && !o.document.IsStarter(o.source()) {
			isFairReply := child(child(in.reply("scheduler"), "schedulerInfo"), "rootQueue") != nil
			if isFairReply != (o.document.Source() == scenario.Allocations) {
				return false
			}
		}
	}
	return true
}

// join returns nil without a refusal if the files turn out to be of the other scheduler.
func (o *opening) join(files []File, problems *problem.List) *Result {
	older, kept, replaced := o.olderFiles()
	result := importKeeping(slices.Concat(older, o.heldWorkload(), files), problems)
	if result == nil {
		return nil
	}
	fresh := scenario.ReadText(result.YAML)
	if fresh.Source() != o.document.Source() && !o.document.IsStarter(o.source()) {
		return nil
	}
	text, err := o.withNewerProperties(o.merge(fresh, kept), fresh)
	if fault := scenario.Read(text).Fault(); err != nil || fault != nil {
		problems.Refuse(report.Position{}, "the scenario's layout keeps a file from joining it; open the file as a new scenario")
		return nil
	}
	result.YAML = scenario.Text{Value: text}
	result.Joined = true
	result.Replaced = replaced
	return result
}

// olderFiles gives the files that stay, as they stand now and as the record has them, and names those that go.
func (o *opening) olderFiles() (files []File, kept []held.File, replaced []string) {
	canRewriteQueues := slices.ContainsFunc(o.newer, (*input).hasQueues)
	for _, f := range o.record.Files {
		name := cmp.Or(f.Name, f.Kind)
		switch {
		case f.Key != "" && !o.document.Get(f.Key).Given():
			// The user has deleted it.
		case slices.ContainsFunc(o.newer, func(in *input) bool { return in.replaces(f) }):
			replaced = append(replaced, name)
		default:
			kept = append(kept, f)
			if f.Text != "" {
				files = append(files, File{Name: name, Text: f.Text})
				canRewriteQueues = canRewriteQueues || givesQueues(f)
			}
		}
	}
	queuesComeAnew := o.bringsQueueFile() || o.document.IsStarter(o.source()) || o.queuesWereRewritten() && canRewriteQueues
	if !queuesComeAnew {
		files = slices.Insert(files, 0, File{Name: o.document.FileName(o.source()), Text: o.document.SourceText()})
	}
	if site := o.document.Get(scenario.YarnSite); site.Given() && !slices.ContainsFunc(o.newer, (*input).isSiteFile) {
		files = append(files, File{Name: o.document.FileName(scenario.YarnSite), Text: site.Text()})
	}
	return files, kept, replaced
}

// replaces reports whether the input is a newer file of the kind of one that is held.
func (in *input) replaces(older held.File) bool {
	switch {
	case in.isQueueFile():
		return roleOf(older.Kind) == hasQueues && older.Kind != string(schedulerReply)
	case older.Kind == string(workloadKind):
		return in.kind == workloadKind || isAppsReply(in)
	case in.isSiteFile():
		return older.Key == scenario.YarnSite
	case in.kind == siteFile:
		// Any list of properties is of this kind, so only the name tells.
		return older.Key == "" && older.Name != "" && older.Name == in.heldName()
	}
	return string(in.kind) == older.Kind
}

func (in *input) hasQueues() bool { return in.role == hasQueues }

// isQueueFile is false for a reply of /scheduler, which can stand beside a queue file and then gives only the state.
func (in *input) isQueueFile() bool { return in.hasQueues() && in.kind != schedulerReply }

func (o *opening) bringsQueueFile() bool { return slices.ContainsFunc(o.newer, (*input).isQueueFile) }

// queuesWereRewritten reports whether the scenario's XML was made from a file in another form.
func (o *opening) queuesWereRewritten() bool {
	_, isHeld := o.record.FileIn(o.source())
	return !isHeld && slices.ContainsFunc(o.record.Files, givesQueues)
}

func givesQueues(f held.File) bool { return roleOf(f.Kind) == hasQueues || f.Kind == string(confReply) }

func roleOf(kind string) role {
	for _, f := range formats() {
		if string(f.kind) == kind {
			return f.role
		}
	}
	return unread
}

// merge takes from a fresh import of all the files each part that is not the user's own.
func (o *opening) merge(fresh *scenario.Document, kept []held.File) string {
	freshSections := section.Split(fresh.Text())
	freshRecord := held.Read(fresh)
	record := held.Record{Files: kept, Checksums: map[string]string{}}
	for _, f := range freshRecord.Files {
		if slices.ContainsFunc(o.newer, func(in *input) bool { return in.heldName() == f.Name && string(in.kind) == f.Kind }) {
			record.Files = append(record.Files, f)
		}
	}
	merged := o.sections
	for _, key := range setting.ScenarioKeys {
		from := o.record
		if o.takes(key, fresh, kept) {
			from = freshRecord
			if part, isWritten := freshSections.Find(key); isWritten {
				merged = merged.With(part)
			} else {
				merged = merged.Without(key)
			}
		}
		if checksum, isImported := from.Checksums[key]; isImported {
			record.Checksums[key] = checksum
		}
		if slices.Contains(from.Starters, key) {
			record.Starters = append(record.Starters, key)
		}
	}
	return merged.With(record.Section()).Text()
}

// takes reports whether a top-level key is to be as the fresh import has it.
func (o *opening) takes(key string, fresh *scenario.Document, kept []held.File) bool {
	isRead := func(f held.File) bool { return f.Key != "" || f.Text != "" }
	// Without a copy of each file, as in a scenario that came by a link, the fresh import knows less than the old one.
	readAll := !slices.ContainsFunc(kept, func(f held.File) bool { return !isRead(f) })
	if takes, isDecided := o.takesOfWorkload(key, fresh); isDecided {
		return takes
	}
	switch {
	case isAlwaysUsers(key):
		return false
	case key == scenario.YarnSite:
		return slices.ContainsFunc(o.newer, (*input).isSiteFile)
	case slices.Contains(setting.Sources, key):
		isOutdated := slices.ContainsFunc(o.newer, (*input).hasQueues) || readAll && !o.document.IsEdited(o.source())
		return o.bringsQueueFile() || o.document.IsStarter(o.source()) || o.queuesWereRewritten() && isOutdated
	case o.isBrought(key, fresh), o.document.IsStarter(key):
		return true
	case o.document.Get(key).Exists():
		return readAll && !o.document.IsEdited(key)
	}
	// A key that the scenario lacks is added, unless the user has deleted it or has written the scenario by hand.
	_, wasImported := o.record.Checksums[key]
	_, hadImportedTitle := o.record.Checksums["title"]
	return !wasImported && (hadImportedTitle || key == "assumed")
}

// isBrought reports whether one of the newer files is there to give the nodes or the apps.
func (o *opening) isBrought(key string, fresh *scenario.Document) bool {
	first := fresh.Get(key, 0)
	if key != "nodes" && key != "apps" || !first.Exists() || fresh.IsStarter(key) {
		return false
	}
	return slices.ContainsFunc(o.newer, func(in *input) bool { return in.role == goesBeside && in.name == first.At().File })
}

// withNewerProperties sets the properties that came in no whole file, each where it takes effect.
func (o *opening) withNewerProperties(text string, fresh *scenario.Document) (string, error) {
	const mostEdits = 200 // Each reads the text again.
	isNewer := map[string]bool{}
	for _, in := range o.newer {
		for _, p := range in.parsed().properties {
			isNewer[p.Key] = true
		}
	}
	entries := slices.DeleteFunc(fresh.Get("conf").Entries(), func(entry scenario.Value) bool { return !isNewer[entry.Name] })
	if len(entries) > mostEdits {
		return "", &report.Problem{Kind: report.Refused, Message: "too many properties"}
	}
	for _, entry := range entries {
		edited, err := scenario.Read(text).SetProperty(entry.Name, entry.Text())
		if err != nil {
			return "", err
		}
		text = edited
	}
	return withAssumptions(text, fresh)
}

// withAssumptions adds what the fresh import has assumed, where the scenario has kept its own assumptions.
func withAssumptions(text string, fresh *scenario.Document) (_ string, err error) {
	kept := scenario.Read(text).Get("assumed")
	for _, entry := range fresh.Get("assumed").Entries() {
		if kept.Exists() && !kept.Get(entry.Name).Exists() {
			text, err = scenario.Read(text).Set(entry.Text(), "assumed", entry.Name)
		}
		if err != nil {
			return "", err
		}
	}
	return text, nil
}

// starterQueuesName names the made-up file that stands in until one with queues is opened.
const starterQueuesName = "Made-up queues"

var loneQueue = File{Name: starterQueuesName, Text: rootQueues + "=default\n" + setting.CapacityPrefix + "root.default.capacity=100\n"}

// importKeeping is Import that keeps a copy of each file, and lets nodes or apps come before their queues.
func importKeeping(files []File, problems *problem.List) *Result {
	probe := &job{problems: &problem.List{}}
	probe.addAll(files)
	allGoBeside := !slices.ContainsFunc(probe.inputs, func(in *input) bool { return in.role != goesBeside })
	if allGoBeside && slices.ContainsFunc(probe.inputs, func(in *input) bool { return in.write == nil }) {
		files = slices.Concat(files, []File{starterQueues(files, probe.siteIsFair())})
	}
	return (&job{problems: problems, keepsCopies: true}).run(files)
}

// starterQueues makes up a queue file in which each queue that the apps of files name has an equal weight.
func starterQueues(files []File, fair bool) File {
	if fair {
		return File{Name: starterQueuesName, Text: "<allocations>\n  <queue name=\"default\"/>\n</allocations>\n"}
	}
	trial := ImportToRun(slices.Concat(files, []File{loneQueue}), "", &problem.List{})
	if trial == nil {
		return loneQueue
	}
	var queues []string
	for _, app := range scenario.ReadText(trial.YAML).Get("apps").Items() {
		queues = append(queues, app.Get("queue").Text())
	}
	for i := range trial.Packed {
		queues = append(queues, trial.Packed[i].Queue)
	}
	var lines strings.Builder
	var parents []string
	children := map[string][]string{}
	isDeclared := map[string]bool{"root": true, "": true}
	for _, queue := range queues {
		path := "root." + strings.TrimPrefix(cmp.Or(queue, "default"), "root.")
		for ; !isDeclared[path]; path = scenario.ParentPath(path) {
			isDeclared[path] = true
			parent := scenario.ParentPath(path)
			if children[parent] == nil {
				parents = append(parents, parent)
			}
			children[parent] = append(children[parent], scenario.ShortName(path))
			lines.WriteString(setting.CapacityPrefix + path + ".capacity=1w\n")
		}
	}
	for _, parent := range parents {
		lines.WriteString(setting.CapacityPrefix + parent + ".queues=" + strings.Join(children[parent], ",") + "\n")
	}
	return File{Name: starterQueuesName, Text: cmp.Or(lines.String(), loneQueue.Text)}
}
