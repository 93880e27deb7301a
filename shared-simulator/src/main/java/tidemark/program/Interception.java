package tidemark.program;

import static java.util.Objects.requireNonNull;
import static net.bytebuddy.matcher.ElementMatchers.isBridge;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static net.bytebuddy.matcher.ElementMatchers.not;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.jspecify.annotations.Nullable;
import tidemark.usercode.Compiled;

/**
 * Answers a program's calls of a few of an engine's public methods in their place. Only the program's own thread is heard,
 * with those that it starts. All that it builds is an ordinary job, so nothing of this is needed on a cluster's workers.
 */
public final class Interception {
    /** A handler's answer that lets the engine's own method run. */
    public static final Object PROCEED = new Object();

    /** The target of a static method is its class. */
    public record Call(Object target, List<@Nullable Object> arguments) {
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T> T argument(int place) {
            return (T) requireNonNull(arguments.get(place));
        }

        public <T> Optional<T> first(Class<T> type) {
            return arguments.stream().filter(type::isInstance).map(type::cast).findFirst();
        }
    }

    /** While it runs, the engine's methods are its own again. */
    public interface Handler {
        @Nullable
        Object answer(Call call) throws Exception;
    }

    private static final InheritableThreadLocal<@Nullable Interception> OF_PROGRAM = new InheritableThreadLocal<>();
    private static final ThreadLocal<Boolean> IN_HANDLER = ThreadLocal.withInitial(() -> false);
    private static final Set<Class<?>> ADVISED = new HashSet<>();

    private final Map<Class<?>, Map<String, Handler>> handlers = new HashMap<>();

    private volatile boolean over;

    /** For all the overloads of these methods. A class must have the same ones in every program. */
    public Interception on(Class<?> type, String methods, Handler handler) {
        for (String method : methods.split(" ", -1)) {
            handlers.computeIfAbsent(type, first -> new HashMap<>()).put(method, handler);
        }
        return this;
    }

    /** From now on, this thread is the program's. */
    void enter() {
        synchronized (ADVISED) {
            if (ADVISED.isEmpty()) {
                ArchivedClasses.load();
            }
            handlers.forEach((type, methods) -> {
                if (ADVISED.add(type)) {
                    advise(type, methods.keySet());
                }
            });
        }

        OF_PROGRAM.set(this);
    }

    /** An engine may have started threads of its own from the program's, and those go on to run jobs. */
    void leave() {
        over = true;
    }

    /** A program's other threads may go on after it has first waited, and must still open nothing. */
    private static boolean isCalledByProgram() {
        return Stream.of(Thread.currentThread().getStackTrace())
                .anyMatch(call -> Compiled.LOADER.equals(call.getClassLoaderName())
                        || call.getClassName().startsWith("py4j."));
    }

    private static void advise(Class<?> type, Set<String> methods) {
        new ByteBuddy()
                .with(TypeValidation.DISABLED)
                .decorate(type)
                .visit(Advice.to(Prologue.class)
                        .on(namedOneOf(methods.toArray(String[]::new)).and(not(isBridge()))))
                .make()
                .load(type.getClassLoader(), ClassReloadingStrategy.fromInstalledAgent());
    }

    /** For the advised methods alone. Gives their result in an array, or null if they are to run. */
    public static @Nullable Object @Nullable [] call(
            Class<?> type, String method, @Nullable Object target, @Nullable Object[] arguments) throws Exception {
        Interception now = OF_PROGRAM.get();
        if (now == null || IN_HANDLER.get() || (now.over && !isCalledByProgram())) {
            return null;
        }
        IN_HANDLER.set(true);
        try {
            Object answer = requireNonNull(
                            requireNonNull(now.handlers.get(type)).get(method))
                    .answer(new Call(target == null ? type : target, Arrays.asList(arguments)));
            return PROCEED.equals(answer) ? null : new Object[] {answer};
        } finally {
            IN_HANDLER.set(false);
        }
    }

    /** Byte Buddy copies this code into each method. */
    private static final class Prologue {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static @Nullable Object @Nullable [] enter(
                @Advice.Origin Class<?> type,
                @Advice.Origin("#m") String method,
                @Advice.This(optional = true) @Nullable Object target,
                @Advice.AllArguments @Nullable Object[] arguments)
                throws Exception {
            return call(type, method, target, arguments);
        }

        @Advice.OnMethodExit
        @SuppressWarnings("UnusedVariable") // What is assigned is returned.
        static void exit(
                @Advice.Enter @Nullable Object @Nullable [] answer,
                @Advice.Return(readOnly = false, typing = Assigner.Typing.DYNAMIC) @Nullable Object result) {
            if (answer != null) {
                result = answer[0];
            }
        }
    }
}
