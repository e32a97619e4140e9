package javatest

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/matrix"
)

// The places of the four strings in Test.Mock.
const (
	mockLabels = iota
	mockNodes
	mockQueues
	mockApps
	mockStrings
)

// buildFromVariables reads a text that never builds its policy, by the usual names of its variables.
func (m *machine) buildFromVariables() bool {
	named := m.variables
	if m.buildMatrix(named["qData"], named["resData"]) {
		return true
	}
	return m.buildMock([]value{
		mockLabels: named["labelsConfig"],
		mockNodes:  named["nodesConfig"],
		mockQueues: named["queuesConfig"],
		mockApps:   named["appsConfig"],
	})
}

// buildMock stands for buildEnv. It reports whether the four strings are known.
func (m *machine) buildMock(arguments []value) bool {
	isUnknown := func(v value) bool { return v.kind != textValue }
	if len(arguments) < mockStrings || slices.ContainsFunc(arguments[:mockStrings], isUnknown) {
		return false
	}
	m.next.Matrix = nil
	for i := range m.next.Mock {
		m.next.Mock[i] = arguments[i].pieces
	}
	m.changed = true
	return true
}

// buildMatrix stands for buildPolicy. It takes eight rows, or the string form: three rows of counts and five of
// resources.
func (m *machine) buildMatrix(qData, resData value) bool {
	rows := qData.items
	if qData.kind != listValue || len(rows) == 0 {
		return false
	}
	stringForm := len(rows) == 3 && len(resData.items) == 5
	if stringForm {
		rows = mergeStringForm(rows, resData.items)
	}
	cells := make([][]Piece, len(rows))
	for i, row := range rows {
		if row.kind != listValue || len(row.items) == 0 || !m.spend(len(row.items)*tokenCost) {
			return false
		}
		for column, cell := range row.items {
			text := m.cellText(cell, matrix.Row(i), column, stringForm)
			cells[i] = append(cells[i], Piece{text, cell.at})
		}
	}
	m.next.Matrix = cells
	m.next.Mock = [mockStrings][]Piece{}
	m.changed = true
	m.firstApp = m.nextApp
	m.nextApp += countApps(rows)
	return true
}

func mergeStringForm(counts, resources []value) []value {
	return []value{
		matrix.Abs:         resources[0],
		matrix.MaxCap:      counts[0],
		matrix.Used:        resources[1],
		matrix.Pending:     resources[2],
		matrix.Reserved:    resources[3],
		matrix.Apps:        counts[1],
		matrix.Granularity: resources[4],
		matrix.Subqueues:   counts[2],
	}
}

// cellText is a cell as a scenario's matrix would have it.
func (m *machine) cellText(cell value, row matrix.Row, column int, stringForm bool) string {
	hasDirective := row == matrix.MaxCap && column < len(m.maxCaps)
	if hasDirective && strings.HasPrefix(m.maxCaps[column], cell.text+":") {
		return m.maxCaps[column]
	}
	if !cell.known() {
		// The reader of matrices will refuse the cell, and quote this start of its source.
		source := m.text[cell.at:min(len(m.text), cell.at+40)]
		return source[:strings.IndexAny(source+",", ",}\r\n")]
	}
	// A string cell has no vcores unless it says so.
	memoryOnly := stringForm && cell.kind == textValue && !strings.Contains(cell.text, ":")
	if memoryOnly && cell.text != "0" && cell.text != "-1" {
		return cell.text + ":0"
	}
	return cell.text
}

// countApps counts the apps that the harness makes for a matrix, which are those of its leaves.
func countApps(rows []value) int {
	if len(rows) != int(matrix.Rows) {
		return 0
	}
	total := 0
	for column, apps := range rows[matrix.Apps].items {
		isLeaf := column > 0 && rows[matrix.Subqueues].item(column).number == 0
		if isLeaf {
			total += int(min(max(apps.number, 0), 1<<20))
		}
	}
	return total
}
