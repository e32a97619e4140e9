package yarnlab.conformance.capacity;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.security.Groups;
import org.objenesis.ObjenesisStd;

/** Answers the placement rules with the groups that the scenario gives an app, and asks no operating system. */
final class GivenGroups extends Groups {
  private List<String> groups;

  private GivenGroups() {
    super(null);
  }

  static GivenGroups of(List<String> groups) {
    GivenGroups given = new ObjenesisStd().newInstance(GivenGroups.class);
    given.groups = groups;
    return given;
  }

  @SuppressWarnings("deprecation")
  @Override
  public List<String> getGroups(String user) {
    return groups;
  }

  /** Overrides a method that 3.3 lacks. */
  public Set<String> getGroupsSet(String user) {
    return new LinkedHashSet<>(groups);
  }
}
