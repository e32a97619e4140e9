package panel

import (
	"errors"

	"github.com/yarnlab/yarnlab/internal/page"
)

// handler carries out an action by changing the frame's view. If it returns an error, that is shown and nothing changes.
type handler func(*frame, page.Event) error

// actions are those that the worker handles. Package page handles the ones that need neither a report nor the engine.
var actions = map[string]handler{
	"blank":           openBlank,
	"compare.cause":   compareCause,
	"compare.causes":  withReport(searchCauses),
	"compare.first":   withReport(goToFirstDifference),
	"compare.patch":   withReport(comparePatch),
	"compare.pin":     withReport(pinBaseline),
	"compare.release": withReport(compareRelease),
	"compare.swap":    swapBaseline,
	"compare.unpin":   unpinBaseline,
	"embed.compare":   compareWith,
	"embed.link":      openEmbedLink,
	"embed.panes":     openPanes,
	"embed.step":      stepTo,
	"entry.add":       addEntry,
	"entry.remove":    removeEntry,
	"example":         openExample,
	"field":           setField,
	"file.download":   downloadFile,
	"fix.apply":       applyFix,
	"fix.search":      withReport(searchFix),
	"gallery.both":    openBeforeAndAfter,
	"import":          importInput,
	"import.convert":  convertText,
	"import.done":     closeImportNote,
	"import.test":     importTest,
	"job.cancel":      cancelJob,
	"lesson.answer":   inLesson((*course).choose),
	"lesson.close":    closeLesson,
	"lesson.finish":   inLesson((*course).finish),
	"lesson.open":     startLesson,
	"lesson.own":      startOwnLesson,
	"lesson.page":     inLesson((*course).turn),
	"lesson.part":     inLesson((*course).openPart),
	"lesson.restart":  inLesson((*course).restart),
	"lesson.solve":    inLesson((*course).solve),
	"matrix.add":      addColumn,
	"matrix.cell":     setCell,
	"matrix.remove":   removeColumn,
	"note.pin":        withReport(pinNote),
	"offers.apply":    applyOffer,
	"offers.search":   startOffers,
	"present.back":    presentBack,
	"present.next":    presentNext,
	"queue.add":       addQueue,
	"queue.move":      moveQueue,
	"queue.remove":    removeQueue,
	"reveal":          reveal,
	"setting":         setSetting,
	"setting.clear":   clearSetting,
	"setting.weight":  slideWeight,
	"share.export":    runExport,
	"share.link":      copyLink,
	"share.snippet":   copySnippet,
	"source":          showSource,
	"stats.open":      openFigure,
	"stats.save":      withReport(saveStatistics),
	"stats.why":       withReport(whyAtMoment),
	"story.drop":      dropStory,
	"sweep.run":       withReport(sweepRange),
	"sweep.setting":   withReport(sweepOther),
	"sweep.use":       withReport(useSweptValue),
	"view.fold":       adjustCharts,
	"view.more":       adjustCharts,
	"view.node":       adjustCharts,
	"view.partition":  adjustCharts,
	"view.resource":   adjustCharts,
	"view.search":     adjustCharts,
	"view.table":      adjustCharts,
	"why.finding":     withReport(whyFinding),
	"why.next-phase":  withReport(nextPhase),
	"xml":             setXML,
}

// withReport guards an action that needs the run of the text as it stands.
func withReport(handle handler) handler {
	return func(f *frame, e page.Event) error {
		if !f.reportIsCurrent() {
			return errors.New("mend the scenario first: it does not run as it stands")
		}
		return handle(f, e)
	}
}
