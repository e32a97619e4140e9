package yarnlab.conformance.fair;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.stub.Reflect;

/** Runs Hadoop's preemption thread and its kill timer on the caller's thread, by the scheduler's clock. */
final class Preemptor {
  private record Kill(long dueMs, TimerTask task, List<RMContainer> victims) {}

  /** Says that a kill of a container that had ended has made Hadoop ask for one more than the AM did. */
  boolean restoredToLaterAttempt;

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
    Object starvedApps = Reflect.get(scheduler.getContext(), "starvedApps");
    PriorityBlockingQueue<FSAppAttempt> real = Reflect.get(starvedApps, "appsToProcess");
    Reflect.set(starvedApps, "appsToProcess", new StarvedApps(real.comparator()));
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
      restoredToLaterAttempt |= kill.victims().stream().anyMatch(this::restoresToLaterAttempt);
      kill.task().run();
    }
  }

  /** Hadoop kills a marked container even if it has ended, and gives an uncollected one's request to the current attempt. */
  private boolean restoresToLaterAttempt(RMContainer victim) {
    return victim.completed() && victim.getContainerRequest() != null
        && scheduler.getCurrentAttemptForContainer(victim.getContainerId()) != null;
  }

  /** Ends the thread's loop when it is empty, where the real queue would block. */
  private static final class StarvedApps extends PriorityBlockingQueue<FSAppAttempt> {
    private static final long serialVersionUID = 1;

    StarvedApps(Comparator<? super FSAppAttempt> hadoopsOwn) {
      super(1, hadoopsOwn);
    }

    @Override
    public FSAppAttempt take() throws InterruptedException {
      if (isEmpty()) {
        throw new InterruptedException();
      }
      return poll();
    }
  }
}
