//! Which tasks can come up inside themselves while other subtasks wait.

#[derive(Clone, Copy)]
pub(super) enum Callee {
    Variant(usize),
    /// A computed subtask, which might be any task.
    Any,
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) callee: Callee,
    pub(super) is_last: bool,
}

/// For each task, given each one's calls: whether it lies on a cycle with a call that is not last.
pub(super) fn nests(calls: &[Vec<Call>]) -> Vec<bool> {
    let any = calls.len();
    let place = |call: &Call| match call.callee {
        Callee::Variant(place) => place,
        Callee::Any => any,
    };
    let reachable_from = |start: usize| {
        let (mut seen, mut open) = (vec![false; any + 1], vec![start]);
        while let Some(task) = open.pop() {
            if !std::mem::replace(&mut seen[task], true) {
                match calls.get(task) {
                    Some(calls) => open.extend(calls.iter().map(place)),
                    None => open.extend(0..any),
                }
            }
        }
        seen
    };
    let reaches: Vec<_> = (0..=any).map(reachable_from).collect();
    let waits = |calls: &[Call], caller: usize| {
        calls.iter().any(|call| !call.is_last && reaches[place(call)][caller])
    };
    let waiting: Vec<_> = (0..any).filter(|&caller| waits(&calls[caller], caller)).collect();
    let on_cycle =
        |task: usize| waiting.iter().any(|&other| reaches[task][other] && reaches[other][task]);
    (0..any).map(on_cycle).collect()
}
