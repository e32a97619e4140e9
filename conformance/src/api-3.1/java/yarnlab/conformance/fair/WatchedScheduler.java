package yarnlab.conformance.fair;

import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.Judge;

/**
 * Ends a search for shares that would go on for ever, as it can before YARN-8833, and counts that as a refusal. Each
 * turn of the search reads the cluster's size, once for each queue.
 */
final class WatchedScheduler extends FairScheduler {
  /** A search that ends takes some hundred turns. */
  private static final int MAX_READS = 2_000_000;

  private int reads;

  @Override
  public void handle(SchedulerEvent event) {
    reads = 0;
    super.handle(event);
  }

  @Override
  public void update() {
    reads = 0;
    super.update();
  }

  @Override
  public Resource getClusterResource() {
    if (++reads > MAX_READS) {
      reads = 0;
      throwUndeclared(new Judge.Refusal(new IllegalStateException("the search for fair shares does not end")));
    }
    return super.getClusterResource();
  }

  @SuppressWarnings("unchecked")
  private static <T extends Exception> void throwUndeclared(Exception checked) throws T {
    throw (T) checked;
  }
}
