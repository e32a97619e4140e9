package yarnlab.conformance.policy;

import java.lang.reflect.Field;
import org.objenesis.ObjenesisHelper;

/** Makes stand-ins for Hadoop's classes, whose constructors would each need a running ResourceManager. */
final class Stubs {
  private Stubs() {}

  /** Returns an instance on which no constructor or field initializer has run. */
  static <T> T blank(Class<T> type) {
    return ObjenesisHelper.newInstance(type);
  }

  /** Reads a field that Hadoop does not export. */
  static Object field(Object owner, Class<?> declaredIn, String name) throws ReflectiveOperationException {
    Field field = declaredIn.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
