package yarnlab.conformance.policy;

/** Superseded by {@link PinnedPolicy}: Hadoop's classes load as released. */
public final class FileOrder {
  private FileOrder() {}

  public static void install() {}
}
