package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.BufferManager;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/// Memory on loan to Arrow's vectors: buffers from a budget's pools, and the columns that views show.
///
/// Arrow returns a loan when the last vector that uses it is closed. Closing this takes back those that are left, which
/// Arrow's own allocators cannot do, so code that throws halfway through a batch leaks nothing.
public final class ArrowMemory implements Resource {
    private final MemoryBudget budget;
    private final Lease lease;
    private final Set<Loan> loans = ConcurrentHashMap.newKeySet();
    private final Allocator root = new Allocator(AllocationListener.NOOP, Long.MAX_VALUE);

    public ArrowMemory(MemoryBudget budget) {
        this(budget, new Lease());
    }

    /// @param lease borrowed. Each loan holds it, so that a budget which it closes outlives them.
    public ArrowMemory(MemoryBudget budget, Lease lease) {
        this.budget = budget;
        this.lease = lease;
    }

    public BufferAllocator allocator() {
        return root;
    }

    MemoryBudget budget() {
        return budget;
    }

    /// The bytes that Arrow has not returned.
    public long bytesOnLoan() {
        return loans.stream().mapToLong(Loan::getSize).sum();
    }

    /// A buffer over some of a column's memory, which holds the column until it is closed.
    ArrowBuf lend(Column column, long address, long bytes) {
        return root.wrap(column.share(), address, bytes);
    }

    @Override
    public void close() {
        loans.forEach(Loan::release0);
    }

    private final class Loan extends ForeignAllocation {
        private final Resource owner;

        Loan(Resource owner, long address, long bytes) {
            super(bytes, address);
            this.owner = owner;
            lease.share();
        }

        @Override
        protected void release0() {
            if (loans.remove(this)) {
                try (lease) {
                    owner.close();
                }
            }
        }
    }

    /// Leaves only the counting of references to Arrow.
    private final class Allocator extends RootAllocator {
        Allocator(AllocationListener listener, long limit) {
            super(listener, limit);
        }

        ArrowBuf wrap(Resource owner, long address, long bytes) {
            var loan = new Loan(owner, address, bytes);
            loans.add(loan);
            try (var scope = new Scope()) {
                scope.<Resource>add(loan::release0);
                return scope.handOver(wrapForeignAllocation(loan));
            }
        }

        @Override
        public ArrowBuf buffer(long bytes, @Nullable BufferManager manager) {
            if (bytes <= 0) {
                return super.buffer(bytes, manager);
            }
            Buffer pooled = budget.allocate(bytes);
            ArrowBuf lent = wrap(pooled, pooled.address(), pooled.capacity());
            return new ArrowBuf(lent.getReferenceManager(), manager, lent.capacity(), lent.memoryAddress());
        }

        @Override
        public BufferAllocator newChildAllocator(String name, AllocationListener listener, long reserved, long limit) {
            return new Allocator(listener, limit);
        }

        /// Vectors can be transferred only between allocators with one root.
        @Override
        public BufferAllocator getRoot() {
            return root;
        }
    }
}
