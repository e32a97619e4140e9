package yarnlab.conformance.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.TempQueuePerPartition;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import yarnlab.conformance.Answer;
import yarnlab.conformance.Judge;
import yarnlab.conformance.Scenario;
import yarnlab.conformance.stub.Reflect;

/**
 * Runs Hadoop's preemption policy over the state that a matrix or a mock describes. Later steps use an allocator that
 * is yarnlab's own, so they are judged only while the state cannot have changed: on a full cluster without
 * reservations, up to the first kill.
 */
public final class PolicyJudge implements Judge {
  static {
    FileOrder.install();
  }

  private long nowMs;

  @Override
  public void play(Scenario scenario, Answer answer) throws Exception {
    CapacitySchedulerConfiguration conf = new CapacitySchedulerConfiguration(new Configuration(false), false);
    scenario.defaults().forEach(conf::set);
    scenario.conf().forEach(conf::set);
    State state = read(scenario.json(), conf);
    StubScheduler scheduler = new StubScheduler(state, conf);
    ProportionalCapacityPreemptionPolicy policy =
        new ProportionalCapacityPreemptionPolicy(scheduler.getRMContext(), scheduler, () -> nowMs);
    do {
      answer.timed(policy::editSchedule);
      ObjectNode step = answer.step(nowMs);
      describeQueues(step.putArray("queues"), state, policy);
      describeApps(step.putArray("apps"), scheduler);
      nowMs += policy.getMonitoringInterval();
    } while (nowMs <= scenario.untilMs() && standsStill(state, scheduler));
  }

  private static State read(JsonNode scenario, CapacitySchedulerConfiguration conf) {
    if (scenario.has("qdata")) {
      return new MatrixReader(scenario.get("qdata").asText(), scenario.path("amContainers").asBoolean(),
          conf.getResourceCalculator()).read();
    }
    JsonNode mock = scenario.get("mock");
    return new MockReader().read(mock.path("labels").asText(), mock.path("nodes").asText(),
        mock.path("queues").asText(), mock.path("apps").asText());
  }

  private static boolean standsStill(State state, StubScheduler scheduler) {
    return scheduler.apps.stream().allMatch(app -> app.killed == 0 && app.getReservedContainers().isEmpty())
        && state.partitions.entrySet().stream().allMatch(partition -> partition.getValue().total().getMemorySize()
            <= scheduler.getRootQueue().getQueueResourceUsage().getUsed(partition.getKey()).getMemorySize());
  }

  private static void describeQueues(ArrayNode queues, State state, ProportionalCapacityPreemptionPolicy policy) {
    for (String partition : state.partitions.keySet()) {
      for (State.Queue stated : state.queues) {
        ObjectNode queue = queues.addObject().put("path", stated.path());
        if (!partition.isEmpty()) {
          queue.put("partition", partition);
        }
        writeFigures(queue, policy.getQueueByPartition(stated.path(), partition));
      }
    }
  }

  /** Writes what the policy last computed for a queue. */
  public static void writeFigures(ObjectNode queue, TempQueuePerPartition seen) {
    Answer.put(queue, "guaranteed", seen.getGuaranteed());
    Answer.put(queue, "ideal", seen.getIdealAssigned());
    for (String figure : List.of("toBePreempted", "untouchableExtra", "preemptableExtra")) {
      Answer.put(queue, figure, Reflect.get(seen, figure));
    }
  }

  private static void describeApps(ArrayNode apps, StubScheduler scheduler) {
    for (StubApp app : scheduler.apps) {
      apps.addObject().put("name", app.stated.name()).put("marked", app.marked).put("killed", app.killed)
          .put("reservationsDropped", app.dropped.size())
          .put("containers", app.getLiveContainers().size() - app.killed);
    }
  }
}
