package yarnlab.conformance;

/** Plays one scenario on Hadoop's own classes. An instance serves one scenario. */
public interface Judge {
  /** Writes what Hadoop decides into the answer. */
  void play(Scenario scenario, Answer answer) throws Exception;

  /** Hadoop does not accept the scenario's configuration. */
  final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    public Refusal(Throwable cause) {
      super(cause);
    }
  }
}
