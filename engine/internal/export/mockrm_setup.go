package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// setUp writes the statements that configure and start the ResourceManager, and declare the apps and events.
func (c *class) setUp() {
	if c.TestDefaults {
		for _, p := range setting.All() {
			if p.TestDefault != "" {
				c.line("%s", setIn("site.set", scenario.Property{Key: p.Key, Value: p.TestDefault}))
			}
		}
	}
	for _, p := range c.Site {
		c.line("%s", setIn("site.set", p))
	}
	c.lines("", confStatements(c.Conf))
	c.line("start(%s);", c.addFile(&c.Queues))
	c.addLabels()
	c.lines("", nodeStatements(c.Nodes))
	for i := range c.Apps {
		c.addApp(&c.Apps[i])
	}
	for i := range c.Events {
		c.addEvent(&c.Events[i])
	}
}

func (c *class) lines(indent string, statements []string) {
	for _, statement := range statements {
		c.line("%s%s", indent, statement)
	}
}

func setIn(setter string, p scenario.Property) string {
	return fmt.Sprintf("%s(%s, %s);", setter, javaString(p.Key), javaString(p.Value))
}

func confStatements(properties []scenario.Property) (statements []string) {
	for _, p := range properties {
		setter := "site.set"
		if strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			setter = "overrides.put"
		}
		statements = append(statements, setIn(setter, p))
	}
	return statements
}

// allNodes lists the nodes in the order that they join.
func (c *class) allNodes() []scenario.Node {
	nodes := slices.Clone(c.Nodes)
	for _, e := range c.Events {
		nodes = append(nodes, e.AddNodes...)
	}
	return nodes
}

// addLabels declares the labels of the nodes, and those without nodes that an app came to wait for.
func (c *class) addLabels() {
	if c.Source != scenario.CapacityScheduler {
		return
	}
	shared := map[string]bool{}
	for _, n := range c.allNodes() {
		shared[n.Label] = shared[n.Label] || n.Shared
	}
	declared := map[string]bool{"": true}
	declare := func(label string) {
		if !declared[label] {
			declared[label] = true
			c.line("addLabel(%s, %t);", javaString(label), !shared[label])
		}
	}
	for _, n := range c.allNodes() {
		declare(n.Label)
	}
	for _, step := range c.run.Steps {
		for _, q := range step.Queues {
			declare(q.Partition)
		}
	}
}

// nodeStatements has one statement for each stretch of like nodes.
func nodeStatements(nodes []scenario.Node) (statements []string) {
	for len(nodes) > 0 {
		first := nodes[0]
		count := slices.IndexFunc(nodes, func(n scenario.Node) bool { return n.Size != first.Size || n.Label != first.Label })
		if count < 0 {
			count = len(nodes)
		}
		statements = append(statements, fmt.Sprintf("addNodes(%d, %s, %s);", count, javaSize(first.Size), javaString(first.Label)))
		nodes = nodes[count:]
	}
	return statements
}

func (c *class) addApp(a *scenario.App) {
	head := fmt.Sprintf("app(%s, %s)", javaString(a.Name), javaString(a.User))
	if a.Queue != "" {
		head += ".queue(" + javaString(a.Queue) + ")"
	}
	if a.HasPriority {
		head += fmt.Sprintf(".priority(%d)", a.Priority)
	}
	if a.SubmitMs > 0 {
		head += ".submitAt(" + javaLong(a.SubmitMs) + ")"
	}
	if a.FinishMs != scenario.Never {
		head += ".finishAt(" + javaLong(a.FinishMs) + ")"
	}
	if a.AM != nil {
		head += fmt.Sprintf(".am(%s, %s)", javaSize(a.AM.Size), javaLabel(a.AM.Label))
	}
	if a.AM != nil && a.AM.StartupMs != scenario.DefaultStartupMs {
		head += ".startup(" + javaLong(a.AM.StartupMs) + ")"
	}
	calls := []string{head}
	for _, group := range a.Groups {
		calls = append(calls, ".inGroup("+javaString(group)+")")
	}
	for _, other := range a.WaitsFor {
		calls = append(calls, ".waitsFor("+javaString(c.Apps[other].Name)+")")
	}
	for _, tasks := range a.Tasks {
		calls = append(calls, tasksCall(tasks))
	}
	c.line("%s;", strings.Join(calls, "\n        "))
}

func tasksCall(tasks scenario.Request) string {
	call := fmt.Sprintf(".tasks(%d, %s, %s)", tasks.Count, javaSize(tasks.Size), javaLabel(tasks.Label))
	if tasks.DurationMs != scenario.Never {
		call += ".lasting(" + javaLong(tasks.DurationMs) + ")"
	}
	if tasks.Local {
		call += ".local()"
	}
	return call
}

func (c *class) addEvent(e *scenario.Event) {
	statements := confStatements(e.Conf)
	if e.Queues != nil {
		statements = append(statements, "write("+c.addFile(e.Queues)+");")
	}
	if len(statements) > 0 {
		statements = append(statements, "refreshQueues();")
	}
	statements = append(statements, nodeStatements(e.AddNodes)...)
	for _, name := range e.RemoveNodes {
		index := slices.IndexFunc(c.allNodes(), func(n scenario.Node) bool { return n.Name == name })
		statements = append(statements, fmt.Sprintf("removeNode(%d);", index+1))
	}
	c.line("at(%s, () -> {", javaLong(e.AtMs))
	c.lines("  ", statements)
	c.line("});")
}

// javaLabel is null where a request leaves the label to its queue.
func javaLabel(label string) string {
	if label == "" {
		return "null"
	}
	return javaString(label)
}

func javaLong(n int64) string {
	if n > math.MaxInt32 || n < math.MinInt32 {
		return strconv.FormatInt(n, 10) + "L"
	}
	return strconv.FormatInt(n, 10)
}

func javaSize(a resource.Amount) string {
	size := fmt.Sprintf("size(%s, %d)", javaLong(a.Memory), min(a.VCores, math.MaxInt32))
	for kind, n := range a.Resources.All() {
		size = fmt.Sprintf("with(%s, %s, %s)", size, javaString(string(kind)), javaLong(n))
	}
	return size
}
