package tidemark.flink.harness;

import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.PriorityQueueSetFactory;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManagerImpl;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.tasks.StreamTaskCancellationContext;
import tidemark.side.Notes;

/** Flink's own timers, under the eye of {@link WallClock}. */
record TimerProvider(Notes notes) implements InternalTimeServiceManager.Provider {
    @Override
    public <K> InternalTimeServiceManager<K> create(
            TaskIOMetricGroup metrics,
            PriorityQueueSetFactory backend,
            KeyGroupRange keys,
            ClassLoader loader,
            KeyContext operator,
            ProcessingTimeService clock,
            Iterable<KeyGroupStatePartitionStreamProvider> restored,
            StreamTaskCancellationContext cancellation)
            throws Exception {
        InternalTimeServiceManager<K> timers = InternalTimeServiceManagerImpl.create(
                metrics, backend, keys, loader, operator, clock, restored, cancellation);
        return new WallClock(notes).watch(timers, backend, operator);
    }
}
