package reason

// Why an app of either scheduler has not asked for its tasks, at the heartbeat pace.
const (
	AMLaunching = "am-launching"
	AMStarting  = "am-starting"
	AMAsksAgain = "am-asks-again"
	AMNextStage = "am-next-stage"
)

var pace = map[string]Spec{
	AMLaunching: waits("{app} waits for its AM, which has a container and first calls the ResourceManager at {call}.", ""),
	AMStarting:  waits("{app} waits for a heartbeat: its AM is starting, and asks for {tasks:task} at {call}.", ""),
	AMAsksAgain: waits("{app} waits for a heartbeat: its AM hears that it lost {tasks:task} at {call}, and then asks again.", ""),
	AMNextStage: waits("{app} waits for a heartbeat: its AM asks for its next {tasks:task} at {call}.", ""),
}
