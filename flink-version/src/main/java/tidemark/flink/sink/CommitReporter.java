package tidemark.flink.sink;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import tidemark.flink.clock.Progress;

/**
 * An operator that stands just before a file sink, and reports its commits. A task tells its operators of a completed
 * checkpoint from last to first, so the sink's committer, chained behind this one, has already heard of it.
 */
abstract class CommitReporter<I, O> extends AbstractStreamOperator<O> implements OneInputStreamOperator<I, O> {
    private final Progress progress;

    CommitReporter(Progress progress) {
        this.progress = progress;
    }

    int task() {
        return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        progress.reportCommit(task(), checkpoint);
    }
}
