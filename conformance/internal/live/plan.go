package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// The defaults of a scenario's keys, and the time that stands for one that is left out.
const (
	nodeVCores = 8
	startupMs  = 500
	intervalMs = 1000
	never      = -1
)

// plan is what the stand-ins do, as Plan.java reads it.
type plan struct {
	Manager     planManager `json:"manager"`
	HeartbeatMs int64       `json:"heartbeatMs"`
	AllocateMs  int64       `json:"allocateMs"`
	EndMs       int64       `json:"endMs"`
	Labels      []planLabel `json:"labels"`
	Nodes       []planNode  `json:"nodes"`
	Apps        []planApp   `json:"apps"`
	Events      []planEvent `json:"events"`

	// setup is what the ResourceManager starts with.
	setup Setup
}

type planManager struct {
	Addresses      map[string]string `json:"addresses"`
	ConfDir        string            `json:"confDir"`
	MonitorEpochMs int64             `json:"monitorEpochMs"`
	MonitorMs      int64             `json:"monitorMs"`
}

type planLabel struct {
	Name      string `json:"name"`
	Exclusive bool   `json:"exclusive"`
}

type planNode struct {
	Host      string           `json:"host"`
	Memory    megabytes        `json:"memory"`
	VCores    int              `json:"vcores"`
	Resources map[string]int64 `json:"resources,omitempty"`
	Label     string           `json:"label,omitempty"`
	JoinMs    millis           `json:"joinMs"`
	LeaveMs   millis           `json:"leaveMs"`

	name string
}

type planApp struct {
	Name      string        `json:"name"`
	Queue     string        `json:"queue,omitempty"`
	User      string        `json:"user"`
	Priority  *int          `json:"priority"`
	SubmitMs  millis        `json:"submitMs"`
	FinishMs  millis        `json:"finishMs"`
	WaitsFor  []int         `json:"waitsFor"`
	AM        *planRequest  `json:"am"`
	StartupMs millis        `json:"startupMs"`
	Tasks     []planRequest `json:"tasks"`

	entry appEntry
}

type planRequest struct {
	Count      int              `json:"count"`
	Memory     megabytes        `json:"memory"`
	VCores     int              `json:"vcores"`
	Resources  map[string]int64 `json:"resources,omitempty"`
	Label      string           `json:"label,omitempty"`
	DurationMs millis           `json:"durationMs"`
	Local      bool             `json:"local"`
}

type planEvent struct {
	AtMs  millis            `json:"atMs"`
	Files map[string]string `json:"files"`

	setup Setup
}

func newPlan(s *scenario) *plan {
	p := &plan{
		HeartbeatMs: interval(s.Conf[setting.NodeHeartbeatInterval.Key]),
		AllocateMs:  interval(s.Conf[setting.AllocateInterval.Key]),
		Labels:      []planLabel{},
		Nodes:       []planNode{},
		Events:      []planEvent{},
		setup: Setup{
			CapacityScheduler: s.CapacityScheduler, Allocations: s.Allocations, Conf: s.Conf, Groups: map[string][]string{},
		},
	}
	events := slices.SortedStableFunc(slices.Values(s.Events), func(a, b eventEntry) int { return cmp.Compare(a.At, b.At) })
	p.addNodes(s.Nodes, never)
	for _, event := range events {
		p.addNodes(event.AddNodes, event.At)
		p.removeNodes(event.RemoveNodes, event.At)
	}
	p.addApps(s.Apps)
	p.setup.Labels = len(p.Labels) > 0
	p.addRefreshes(events)
	return p
}

func interval(text string) int64 {
	ms, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return intervalMs
	}
	return ms
}

func numbered(name string, number, count int) string {
	if count == 1 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, number)
}

// addNodes gives each node a host name of the judge's own, so that a scenario's text never becomes an address.
func (p *plan) addNodes(entries []nodeEntry, joinMs millis) {
	for _, entry := range entries {
		p.addLabel(entry.Label, valueOr(entry.Exclusive, true))
		count := valueOr(entry.Count, 1)
		for i := range count {
			name := fmt.Sprint("node", len(p.Nodes)+1)
			host := name + ".test"
			if entry.Name != "" {
				name = numbered(entry.Name, i+1, count)
			}
			p.setup.Hosts = append(p.setup.Hosts, host)
			p.Nodes = append(p.Nodes, planNode{
				Host: host, Memory: entry.Memory, VCores: valueOr(entry.VCores, nodeVCores), Label: entry.Label,
				Resources: entry.Resources, JoinMs: joinMs, LeaveMs: never, name: name,
			})
		}
	}
}

func (p *plan) removeNodes(names []string, leaveMs millis) {
	for i, node := range p.Nodes {
		if node.LeaveMs == never && slices.Contains(names, node.name) {
			p.Nodes[i].LeaveMs = leaveMs
		}
	}
}

func (p *plan) addLabel(name string, exclusive bool) {
	known := slices.ContainsFunc(p.Labels, func(label planLabel) bool { return label.Name == name })
	if name != "" && !known {
		p.Labels = append(p.Labels, planLabel{name, exclusive})
	}
}

func (p *plan) addApps(entries []appEntry) {
	for place, entry := range entries {
		if entry.Name == "" {
			entry.Name = fmt.Sprint("app", place+1)
		}
		count := valueOr(entry.Count, 1)
		for i := range count {
			p.addApp(numbered(entry.Name, i+1, count), entry)
		}
	}
	for i, waiting := range p.Apps {
		for index, app := range p.Apps {
			if slices.Contains(waiting.entry.WaitsFor, app.Name) || slices.Contains(waiting.entry.WaitsFor, app.entry.Name) {
				p.Apps[i].WaitsFor = append(p.Apps[i].WaitsFor, index)
			}
		}
	}
}

func (p *plan) addApp(name string, entry appEntry) {
	app := planApp{
		Name: name, Queue: entry.Queue, User: cmp.Or(entry.User, "user"), Priority: entry.Priority,
		SubmitMs: valueOr(entry.Submit, 0), FinishMs: valueOr(entry.Finish, never), StartupMs: startupMs,
		WaitsFor: []int{}, Tasks: []planRequest{}, entry: entry,
	}
	if entry.AM != nil {
		app.AM = new(p.request(*entry.AM))
		app.StartupMs = valueOr(entry.AM.Startup, startupMs)
	}
	for _, task := range entry.Tasks {
		app.Tasks = append(app.Tasks, p.request(task))
	}
	if len(entry.Groups) > 0 {
		p.setup.Groups[app.User] = entry.Groups
	}
	p.Apps = append(p.Apps, app)
}

func (p *plan) request(entry requestEntry) planRequest {
	p.addLabel(entry.Label, true)
	return planRequest{
		Count: valueOr(entry.Count, 1), Memory: entry.Memory, VCores: valueOr(entry.VCores, 1), Label: entry.Label,
		Resources: entry.Resources, DurationMs: valueOr(entry.Duration, never), Local: entry.Local,
	}
}

// addRefreshes notes the whole setup after each event that changes it.
func (p *plan) addRefreshes(events []eventEntry) {
	setup := p.setup
	for _, event := range events {
		if len(event.Conf) == 0 && event.queueFiles == (queueFiles{}) {
			continue
		}
		conf := map[string]string{}
		maps.Copy(conf, setup.Conf)
		maps.Copy(conf, event.Conf)
		setup.Conf = conf
		setup.CapacityScheduler = cmp.Or(event.CapacityScheduler, setup.CapacityScheduler)
		setup.Allocations = cmp.Or(event.Allocations, setup.Allocations)
		p.Events = append(p.Events, planEvent{AtMs: event.At, setup: setup})
	}
}

// aimAt fills in what depends on the running ResourceManager.
func (p *plan) aimAt(m *Manager) (err error) {
	p.Manager.Addresses = m.addresses
	p.Manager.ConfDir = m.ConfDir()
	p.Manager.MonitorEpochMs = m.monitorEpochMs
	for i, event := range p.Events {
		p.Events[i].Files, err = event.setup.files(m)
		if err != nil {
			return err
		}
	}
	return nil
}
