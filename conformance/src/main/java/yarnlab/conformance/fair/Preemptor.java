package yarnlab.conformance.fair;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.stub.Reflect;

/** Runs Hadoop's preemption thread and its kill timer on the caller's thread, by the scheduler's clock. */
final class Preemptor {
  private record Kill(long dueMs, TimerTask task, List<RMContainer> victims) {}

  private static final Comparator<FSAppAttempt> LEAST_STARVED =
      Comparator.comparing((FSAppAttempt app) -> Reflect.<Resource>call(app, "getStarvation"))
          .thenComparing(FSAppAttempt::getApplicationId);

  private final FairScheduler scheduler;
  /** Null where preemption is off. */
  private final Thread thread;
  private final Deque<Kill> kills = new ArrayDeque<>();

  Preemptor(FairScheduler scheduler, Consumer<RMContainer> onMark) {
    this.scheduler = scheduler;
    thread = Reflect.get(scheduler, "preemptionThread");
    if (thread == null) {
      return;
    }
    Timer timer = new Timer(true) {
      @Override
      public void schedule(TimerTask task, long delayMs) {
        List<RMContainer> victims = Reflect.get(task, "containers");
        victims.forEach(onMark);
        kills.add(new Kill(scheduler.getClock().getTime() + delayMs, task, victims));
      }
    };
    timer.cancel();
    Reflect.<Timer>get(thread, "preemptionTimer").cancel();
    Reflect.set(thread, "preemptionTimer", timer);
    Reflect.set(Reflect.get(scheduler.getContext(), "starvedApps"), "appsToProcess", new StarvedApps());
  }

  /** Updates demands and shares, and leaves starvation unchecked. */
  void updateShares() {
    Reflect.set(scheduler.getContext(), "preemptionEnabled", false);
    scheduler.update();
    Reflect.set(scheduler.getContext(), "preemptionEnabled", thread != null);
  }

  /** Checks starvation, marks victims, and kills those that are due. onKill hears of each just before. */
  void preempt(Consumer<RMContainer> onKill) {
    if (thread == null) {
      return;
    }
    scheduler.update();
    thread.run();
    while (!kills.isEmpty() && kills.peek().dueMs() <= scheduler.getClock().getTime()) {
      Kill kill = kills.poll();
      kill.victims().stream().filter(victim -> !victim.completed()).forEach(onKill);
      kill.task().run();
    }
  }

  /** Ends the thread's loop when it is empty, where the real queue would block. */
  private static final class StarvedApps extends PriorityBlockingQueue<FSAppAttempt> {
    private static final long serialVersionUID = 1;

    StarvedApps() {
      super(1, LEAST_STARVED);
    }

    @Override
    public FSAppAttempt take() throws InterruptedException {
      if (isEmpty()) {
        throw new InterruptedException();
      }
      // An app's starvation may have grown since it joined the queue.
      FSAppAttempt least = Collections.min(this, LEAST_STARVED);
      remove(least);
      return least;
    }
  }
}
