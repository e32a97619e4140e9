package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// matrixCells holds the text of a matrix, by row and then by column.
type matrixCells [matrix.Rows][]string

func (c *matrixCells) add(row matrix.Row, text string) { c[row] = append(c[row], text) }

// matrix writes one array of numbers, which the harness takes for both resources. If memory and vcores differ
// anywhere, it writes the string form, whose cells are "memory:vcores".
func (m *method) matrix() {
	var numbers, pairs matrixCells
	needsPairs := false
	for _, column := range m.Matrix {
		for row, cell := range amountCells(column) {
			numbers.add(row, strconv.FormatInt(cell.Memory, 10))
			pairs.add(row, m.figures(cell.Amount))
			needsPairs = needsPairs || isPair(cell)
		}
		numbers.add(matrix.Apps, strconv.Itoa(column.Apps))
		numbers.add(matrix.Subqueues, strconv.Itoa(column.Subqueues))
	}
	if m.AMContainers {
		m.line("setAMContainer = true;")
	}
	if !needsPairs {
		m.array("int[][] qData = new int[][] {", numbers[:], nil)
		m.line("ProportionalCapacityPreemptionPolicy policy = buildPolicy(qData);")
		return
	}
	if slices.ContainsFunc(m.Matrix, func(c scenario.Column) bool { return isPair(c.MaxCap) }) {
		m.direct("maxCap", strings.Join(pairs[matrix.MaxCap], " "))
	}
	m.labelledArray("int[][] qData = new int[][] {", &numbers, matrix.MaxCap, matrix.Apps, matrix.Subqueues)
	m.labelledArray("String[][] resData = new String[][] {", &pairs,
		matrix.Abs, matrix.Used, matrix.Pending, matrix.Reserved, matrix.Granularity)
	m.line("ProportionalCapacityPreemptionPolicy policy = buildPolicy(qData, resData, false);")
}

func amountCells(c scenario.Column) map[matrix.Row]scenario.Cell {
	return map[matrix.Row]scenario.Cell{
		matrix.Abs: c.Abs, matrix.MaxCap: c.MaxCap, matrix.Used: c.Used,
		matrix.Pending: c.Pending, matrix.Reserved: c.Reserved, matrix.Granularity: c.Granularity,
	}
}

func isPair(cell scenario.Cell) bool { return cell.Amount != resource.Of(cell.Memory, cell.Memory) }

// labelledArray writes some of the rows, and names them, which matrix.Format does only for a whole matrix.
func (m *method) labelledArray(declaration string, cells *matrixCells, labels ...matrix.Row) {
	var rows [][]string
	for _, row := range labels {
		rows = append(rows, cells[row])
	}
	m.array(declaration, rows, labels)
}

func (m *method) array(declaration string, rows [][]string, labels []matrix.Row) {
	m.line("%s", declaration)
	for i, text := range strings.Split(strings.TrimSpace(matrix.Format(rows)), "\n") {
		isHeading := i == 0
		if labels != nil && !isHeading {
			text += " // " + labels[i-1].String()
		}
		m.line("    %s", text)
	}
	m.line("};")
}

func (m *method) repairMatrix() {
	queues := m.queueExpressions()
	for i, column := range m.Matrix {
		// The row of maximums has no vcores.
		if isPair(column.MaxCap) {
			m.repair("%s.getQueueResourceQuotas()\n        .setEffectiveMaxResource(%s);", queues[i], javaAmount(column.MaxCap.Amount))
		}
		percent := m.amPercent(column.Path)
		// setAMResourcePercent carries only a fraction that holds for every leaf.
		isLost := percent.Origin == report.Written || !isFraction(percent.Value)
		if column.Subqueues == 0 && isLost {
			m.repairAMPercent(queues[i], percent)
		}
	}
	if m.isOn(setting.Balance) {
		m.repairQueueNames(queues)
	}
}

// queueExpressions gives the Java that reaches each column's queue from the root.
func (m *method) queueExpressions() []string {
	queues := make([]string, len(m.Matrix))
	childrenSoFar := make([]int, len(m.Matrix))
	for i, column := range m.Matrix {
		if i == 0 {
			queues[i] = "mCS.getRootQueue()"
			continue
		}
		queues[i] = fmt.Sprintf("%s.getChildQueues().get(%d)", queues[column.Parent], childrenSoFar[column.Parent])
		childrenSoFar[column.Parent]++
	}
	return queues
}

// repairQueueNames tells a matrix's containers their queues, which a second selector asks of the first one's picks.
func (m *method) repairQueueNames(queues []string) {
	m.repair("when(mCS.normalizeQueueName(any())).thenAnswer(call -> call.getArgument(0));")
	for i, c := range m.Matrix {
		if c.Subqueues == 0 && c.Apps > 0 {
			m.repair("((LeafQueue) %s).getApplications().forEach(app ->\n        app.getLiveContainers().forEach(c -> when(c.getQueueName()).thenReturn(%s)));",
				queues[i], javaString(c.Path))
		}
	}
}
