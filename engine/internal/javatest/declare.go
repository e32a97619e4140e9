package javatest

// method is one of the text's own methods that return nothing.
type method struct {
	parameters []string
	start, end int  // tokens of the body
	annotated  bool // with @Test
}

func isSetup(name string) bool { return name == "setup" || name == "setUp" }

// isTest reports whether a method is a test. A paste may have lost its @Test, so one that nothing calls counts too.
func (m *machine) isTest(name string) bool {
	method := m.methods[name]
	isHelper := m.called[name] && !method.annotated
	return len(method.parameters) == 0 && !isSetup(name) && !isHelper
}

// declare finds the text's methods and constant fields.
func (m *machine) declare() {
	m.methods = map[string]method{}
	m.fields = map[string]int{}
	m.called = map[string]bool{}
	var inConstant, annotated bool
	var lastMethod string
	for i, t := range m.tokens {
		switch {
		case t.isAny("final", "static"):
			inConstant = true
		case t.is("=") && inConstant && m.tokens[i-1].kind == word:
			m.fields[m.tokens[i-1].text] = i + 1
			inConstant = false
		case t.isAny(";", "{"):
			inConstant = false
		case t.is("Test") && i > 0 && m.tokens[i-1].is("@"):
			annotated = true
		case t.is("(") && i >= 2 && m.tokens[i-2].is("void"):
			// A method that a patch cuts short ends where the next begins.
			if last, ok := m.methods[lastMethod]; ok && last.end > i {
				last.end = max(last.start, i-2)
				m.methods[lastMethod] = last
			}
			lastMethod = m.declareMethod(i, annotated)
			annotated = false
		case t.is("(") && i >= 1:
			m.called[m.tokens[i-1].text] = true
		}
	}
}

// declareMethod reads the method whose parameters start at the bracket open. It returns "" if it keeps none.
func (m *machine) declareMethod(open int, annotated bool) (name string) {
	closing := int(m.tokens[open].partner)
	brace := m.skipThrows(closing + 1)
	if closing == 0 || !m.tokens[brace].is("{") {
		return ""
	}
	declared := method{start: brace + 1, end: m.bodyEnd(brace), annotated: annotated}
	for from := open + 1; from < closing; {
		comma := m.find(from, closing, ",")
		declared.parameters = append(declared.parameters, m.tokens[comma-1].text)
		from = comma + 1
	}
	name = m.tokens[open-1].text
	earlier, seenBefore := m.methods[name]
	if !seenBefore {
		m.order = append(m.order, name)
	}
	// A hunk's heading repeats the first line of a method that may stand whole elsewhere in the patch.
	if seenBefore && earlier.end-earlier.start > declared.end-declared.start {
		return ""
	}
	m.methods[name] = declared
	return name
}

// skipThrows returns the token after a throws clause that may start at from.
func (m *machine) skipThrows(from int) int {
	const longestClause = 39
	at := from
	for at < from+longestClause && (m.tokens[at].kind == word || m.tokens[at].isAny(",", ".")) {
		at++
	}
	return at
}

// bodyEnd returns the partner of a brace, or the end of the hunk if a patch leaves it open.
func (m *machine) bodyEnd(brace int) int {
	if partner := int(m.tokens[brace].partner); partner != 0 {
		return partner
	}
	end := brace
	for m.tokens[end].kind != hunkEnd && m.spend(1) {
		end++
	}
	return end
}
