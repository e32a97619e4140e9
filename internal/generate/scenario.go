package generate

import (
	"encoding/json"
	"strconv"
)

// Scenario is a scenario file as a generator writes it.
type Scenario struct {
	Format            int             `json:"yarnlab"`
	Title             string          `json:"title,omitempty"`
	Pace              string          `json:"pace,omitempty"`
	Patches           map[string]bool `json:"patches,omitempty"`
	Defaults          string          `json:"defaults,omitempty"`
	Conf              map[string]any  `json:"conf,omitempty"`
	QData             string          `json:"qdata,omitempty"`
	AMContainers      bool            `json:"amContainers,omitempty"`
	Mock              *Mock           `json:"mock,omitempty"`
	CapacityScheduler string          `json:"capacityScheduler,omitempty"`
	Allocations       string          `json:"allocations,omitempty"`
	Nodes             []Node          `json:"nodes,omitempty"`
	Apps              []App           `json:"apps,omitempty"`
	Events            []Event         `json:"events,omitempty"`
	Until             string          `json:"until,omitempty"`
}

// Mock is the four strings of Hadoop's preemption mock framework.
type Mock struct {
	Labels string `json:"labels"`
	Nodes  string `json:"nodes"`
	Queues string `json:"queues"`
	Apps   string `json:"apps"`
}

// Node is an entry of nodes.
type Node struct {
	Count     int            `json:"count"`
	Memory    int            `json:"memory"`
	VCores    int            `json:"vcores"`
	Resources map[string]int `json:"resources,omitempty"`
	Label     string         `json:"label,omitempty"`
	Exclusive *bool          `json:"exclusive,omitempty"`
}

// App is an entry of apps.
type App struct {
	Name     string    `json:"name"`
	Count    int       `json:"count,omitempty"`
	Queue    string    `json:"queue,omitempty"`
	User     string    `json:"user,omitempty"`
	Groups   []string  `json:"groups,omitempty"`
	Priority *int      `json:"priority,omitempty"`
	Submit   string    `json:"submit,omitempty"`
	Finish   string    `json:"finish,omitempty"`
	WaitsFor []string  `json:"waitsFor,omitempty"`
	AM       *Request  `json:"am,omitempty"`
	Tasks    []Request `json:"tasks,omitempty"`
}

// Request is an AM, which has no count, or an entry of tasks.
type Request struct {
	Count     int            `json:"count,omitempty"`
	Memory    int            `json:"memory"`
	VCores    int            `json:"vcores"`
	Resources map[string]int `json:"resources,omitempty"`
	Label     string         `json:"label,omitempty"`
	Duration  string         `json:"duration,omitempty"`
	Local     bool           `json:"local,omitempty"`
	Startup   string         `json:"startup,omitempty"`
}

// Event is an entry of events.
type Event struct {
	At                string         `json:"at"`
	Conf              map[string]any `json:"conf,omitempty"`
	CapacityScheduler string         `json:"capacityScheduler,omitempty"`
	Allocations       string         `json:"allocations,omitempty"`
	AddNodes          []Node         `json:"addNodes,omitempty"`
	RemoveNodes       []string       `json:"removeNodes,omitempty"`
}

// Seconds writes a time.
func Seconds(n int) string { return strconv.Itoa(n) + "s" }

// JSON is the scenario as one line of text.
func (s Scenario) JSON() string {
	s.Format = 1
	text, err := json.Marshal(s)
	if err != nil {
		panic(err) // Only a generator that puts a NaN or a function in conf gets here.
	}
	return string(text)
}
