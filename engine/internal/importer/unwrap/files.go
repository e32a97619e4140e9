package unwrap

import (
	"errors"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const rootQueues = setting.CapacityPrefix + "root.queues"

// document takes XML: a scheduler's whole file as it is, and anything else for its properties.
func (s *search) document(xml Excerpt, file Name) {
	xml = xml.trim(blank)
	root := xmltree.FirstName(xml.Text)
	if file == unread && root != "allocations" {
		return
	}
	for _, statement := range []string{"{{-", "{{ if", "{{ range", "{%"} {
		if at := strings.Index(xml.Text, statement); at >= 0 {
			s.refuse(xml.Source(at), "this is a template that was never rendered; use the file that it produces, as helm template prints it")
			return
		}
	}
	isCapacity := file == Capacity || file == unnamed && strings.Contains(xml.Text, rootQueues)
	switch {
	case root == "allocations":
		s.wholeFile(xml, Fair)
	case root == "configuration" && isCapacity:
		s.wholeFile(xml, Capacity)
	case root == "property":
		const opening = "<configuration>"
		rooted := Excerpt{opening + xml.Text + "</configuration>", func(offset int) int { return xml.Source(max(offset-len(opening), 0)) }}
		for _, p := range s.propertiesOf(rooted) {
			s.settings = append(s.settings, filedProperty{p, file, true})
		}
	case root == "configuration", file != unnamed:
		for _, p := range s.propertiesOf(xml) {
			s.settings = append(s.settings, filedProperty{p, file, false})
		}
	}
}

func (s *search) wholeFile(xml Excerpt, file Name) {
	i := slices.IndexFunc(s.documents, func(d document) bool { return d.file == file })
	switch {
	case i < 0:
		s.documents = append(s.documents, document{xml, file})
	case s.documents[i].Text != xml.Text:
		s.refuse(xml.Source(0), "this is a second %s, and differs from the first; give the part for one cluster", file)
	}
}

func (s *search) propertiesOf(xml Excerpt) (properties []Property) {
	root, err := xmltree.Parse(xml.Text)
	if fault, ok := errors.AsType[*xmltree.Error](err); ok {
		s.refuse(xml.Source(fault.Offset), "%s", fault.Message)
		return nil
	}
	// A position here only carries an offset from the reader back to a remark.
	var problems problem.List
	read := propertyfile.Read(xml.Text, root, func(offset int) report.Position { return report.Position{Line: offset} }, &problems)
	for _, p := range slices.Concat(problems.Refusals(), problems.Warnings()) {
		s.remark(p.Kind, xml.Source(p.Line), "%s", p.Message)
	}
	for _, p := range read {
		if p.Value != "" {
			properties = append(properties, Property{p.Key, p.Value, xml.Source(p.KeyOffset), xml.Source(p.ValueOffset)})
		}
	}
	return properties
}

// contents puts together what was found, or returns nil if that is nothing.
func (s *search) contents() *Contents {
	s.fileStrays()
	site := File{Name: Site, Properties: s.propertiesIn(Site, nil)}
	capacity := File{Name: Capacity, XML: s.xmlOf(Capacity)}
	fair := File{Name: Fair, XML: s.xmlOf(Fair)}
	if s.hasSetting(func(p filedProperty) bool { return p.file == Capacity }) {
		capacity = File{Name: Capacity, Properties: s.propertiesIn(Capacity, s.propertiesOfAny(capacity.XML))}
	}
	files := slices.DeleteFunc([]File{capacity, fair, site}, File.isEmpty)
	if !capacity.isEmpty() && !fair.isEmpty() {
		files = s.dropUnselected(files, site)
	}
	if len(files) == 0 && !slices.ContainsFunc(s.remarks, func(r Remark) bool { return r.Kind == report.Refused }) {
		if !s.isWrapped {
			return nil
		}
		s.refuse(0, "this holds settings of Hadoop's, but none for %s, %s or %s", Site, Capacity, Fair)
	}
	return &Contents{Files: files, Overlays: s.overlays, Remarks: s.remarks}
}

func (f File) isEmpty() bool { return f.XML.Text == "" && len(f.Properties) == 0 }

// Offset is where the file starts in its container.
func (f File) Offset() int {
	if len(f.Properties) > 0 {
		return f.Properties[0].KeyOffset
	}
	return f.XML.Source(0)
}

func (s *search) hasSetting(is func(filedProperty) bool) bool {
	return slices.ContainsFunc(s.settings, is)
}

func (s *search) xmlOf(file Name) Excerpt {
	for _, d := range s.documents {
		if d.file == file {
			return d.Excerpt
		}
	}
	return Excerpt{}
}

func (s *search) propertiesOfAny(xml Excerpt) []Property {
	if xml.Text == "" {
		return nil
	}
	return s.propertiesOf(xml)
}

// fileStrays finds a file for the properties that the container gave none.
func (s *search) fileStrays() {
	hasQueueFile := s.xmlOf(Capacity).Text != "" || s.hasSetting(func(p filedProperty) bool { return p.file == Capacity })
	listed := slices.IndexFunc(s.settings, func(p filedProperty) bool { return p.Key == rootQueues })
	queuesAreInSite := !hasQueueFile && listed >= 0 && s.settings[listed].file == Site
	if queuesAreInSite {
		s.remark(report.Surprise, s.settings[listed].KeyOffset, "these queues go to %s, where the %s that Hadoop ships overrides them; "+
			"they are taken as that file here", Site, Capacity)
	}
	for i := range s.settings {
		p := &s.settings[i]
		mayMove := p.file == unnamed && (hasQueueFile || listed >= 0) || p.file == Site && queuesAreInSite
		if mayMove && strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			p.file = Capacity
		} else if p.file == unnamed {
			p.file = Site
		}
	}
}

// propertiesIn lays a file's properties over those of its XML, each key once.
func (s *search) propertiesIn(file Name, properties []Property) []Property {
	index := make(map[string]int, len(properties))
	for i, p := range properties {
		index[p.Key] = i
	}
	for _, snippets := range []bool{false, true} {
		for _, p := range s.settings {
			if p.file != file || p.isSnippet != snippets {
				continue
			}
			i, isSet := index[p.Key]
			if !isSet {
				index[p.Key] = len(properties)
				properties = append(properties, p.Property)
				continue
			}
			if earlier := properties[i]; earlier.Value != p.Value && bearsOnScheduling(p.Key) {
				s.remark(report.Note, earlier.KeyOffset, "%s is set more than once; %s is taken", p.Key, phrase.Quote(p.Value))
			}
			properties[i] = p.Property
		}
	}
	return properties
}

func bearsOnScheduling(key string) bool {
	known, _ := setting.Find(key)
	return known != nil || strings.HasPrefix(key, nodeSizePrefix)
}

// dropUnselected keeps the one of the first two files, the schedulers', that yarn-site.xml selects.
func (s *search) dropUnselected(files []File, site File) []File {
	unselected := 1
	for _, p := range site.Properties {
		if p.Key == load.SchedulerClass && strings.Contains(p.Value, "FairScheduler") {
			unselected = 0
		}
	}
	s.remark(report.Ignored, files[unselected].Offset(), "%s does not select the scheduler of this %s, so Hadoop does not read it",
		load.SchedulerClass, files[unselected].Name)
	return slices.Delete(files, unselected, unselected+1)
}
