package yarnlab.conformance.fair;

import java.util.List;
import org.apache.hadoop.security.GroupMappingServiceProvider;

/** Tells the placement rules the groups of the app that is being submitted. */
public final class AppGroups implements GroupMappingServiceProvider {
  static List<String> current = List.of();

  @Override
  public List<String> getGroups(String user) {
    return current.isEmpty() ? List.of(user) : current;
  }

  @Override
  public void cacheGroupsRefresh() {}

  @Override
  public void cacheGroupsAdd(List<String> groups) {}
}
