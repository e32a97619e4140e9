package yarnlab.conformance.policy;

/** What the policy's judge needs that differs between releases, for 3.3 and later. */
final class PolicyApi {
  private PolicyApi() {}

  /** The name by which the policy, apps and containers know a queue. */
  static String nameOf(String path) {
    return path;
  }
}
