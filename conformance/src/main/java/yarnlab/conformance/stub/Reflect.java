package yarnlab.conformance.stub;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Reaches what Hadoop does not export, and stands in for interfaces that only a running ResourceManager has. */
public final class Reflect {
  private record Name(Class<?> type, String member) {}

  private static final Map<Name, Field> FIELDS = new ConcurrentHashMap<>();
  private static final Map<Name, Method> METHODS = new ConcurrentHashMap<>();

  private Reflect() {}

  @SuppressWarnings("unchecked")
  public static <T> T get(Object owner, String field) {
    try {
      return (T) field(owner, field).get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void set(Object owner, String field, Object value) {
    try {
      field(owner, field).set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the method that has this name and this many parameters. */
  @SuppressWarnings("unchecked")
  public static <T> T call(Object owner, String method, Object... args) {
    try {
      return (T) METHODS.computeIfAbsent(new Name(owner.getClass(), method), name -> findMethod(name, args.length))
          .invoke(owner, args);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Implements an interface from a table of answers by method name, where a Supplier is asked each time and a
   * Consumer is given the first argument. Any other method does nothing, and returns null or false.
   */
  @SuppressWarnings("unchecked")
  public static <T> T answering(Class<T> type, Map<String, Object> answers) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
      Object answer = answers.get(method.getName());
      if (answer instanceof Consumer<?> consumer) {
        ((Consumer<Object>) consumer).accept(args[0]);
        return null;
      }
      if (answer != null) {
        return answer instanceof Supplier<?> supplier ? supplier.get() : answer;
      }
      return switch (method.getName()) {
        case "hashCode" -> System.identityHashCode(self);
        case "equals" -> self == args[0];
        default -> method.getReturnType() == boolean.class ? false : null;
      };
    }));
  }

  private static Field field(Object owner, String field) {
    return FIELDS.computeIfAbsent(new Name(owner.getClass(), field),
        name -> Objects.requireNonNull(FieldUtils.getField(name.type(), field, true), () -> "no field " + name));
  }

  private static Method findMethod(Name name, int parameters) {
    for (Class<?> type = name.type(); type != null; type = type.getSuperclass()) {
      for (Method candidate : type.getDeclaredMethods()) {
        if (candidate.getName().equals(name.member()) && candidate.getParameterCount() == parameters) {
          candidate.setAccessible(true);
          return candidate;
        }
      }
    }
    throw new IllegalArgumentException("no method " + name);
  }
}
