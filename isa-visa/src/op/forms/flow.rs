//! Control flow, synchronisation and debug information.

use super::*;

const BLOCK: Slot = Slot::new("label", Kind::Label(LabelKind::Block));
const SUBROUTINE: Slot = Slot::new("label", Kind::Label(LabelKind::Subroutine));
const SYMBOL: Slot = Slot::new("symbol", Kind::String(Width::U16));
const ONCE: Slot = exec(&[ExecSize::S1]);
const ARGUMENTS: Slot = whole!("argument_registers", U8, Decimal(0, 255));
const RESULTS: Slot = whole!("result_registers", U8, Decimal(0, 255));
const PHASE: Slot = choice!("phase", BarrierPhase::CHOICES);

forms! {
    FUNC = "{label:definition}", [SUBROUTINE];
    LABEL = "{label:definition}", [BLOCK];
    JMP = "{} {exec:scalar} {label}", [ONCE, PRED, BLOCK];
    GOTO = "{} {exec} {label}", [EXEC, PRED, BLOCK];
    CALL = "{label:call} {exec} {label}", [EXEC, PRED, SUBROUTINE];
    RETURN = "{} {exec}", [EXEC, PRED];
    FCALL = "{} {exec} {symbol:symbol} {argument_registers..}", [EXEC, PRED, SYMBOL, ARGUMENTS, RESULTS];
    IFCALL = "{} {exec} {address..}", [EXEC, PRED, scalar("address", UD.or(UQ)), ARGUMENTS, RESULTS];
    FADDR = "{} {symbol:symbol} {dst}", [SYMBOL, dst(UD.or(UQ))];
    SWITCHJMP = "{} {exec:scalar} {index} ({label})", [ONCE, Slot::new("count", Kind::Count(1, 32)),
        scalar("index", INTEGER), BLOCK.present(Presence::Repeated)];

    BARE = "{}", [];
    WAIT = "{} {mask}", [scalar("mask", NARROW)];
    SBARRIER = "{}.{phase}", [PHASE];
    NBARRIER = "{}.{phase} {id}{threads:if_signal:phase}", [PHASE, scalar("id", NARROW), scalar("threads", NARROW)];
    FENCE = "{mask:fence}", [packed!("mask", U8, FenceMask {
        commit: Flag("E"),
        instruction_cache: Flag("I"),
        sampler_cache: Flag("S"),
        constant_cache: Flag("C"),
        read_write_cache: Flag("R"),
        l1_cache: Flag("L1"),
    })];

    FILE = "{} {name}", [Slot::new("name", Kind::String(Width::Id))];
    LOC = "{} {line}", [whole!("line", U32, Decimal(0, u32::MAX))];
    LIFETIME = "{}.{end} {variable:variable:end}", [
        packed!("properties", U8, Lifetime { end: Choice(&[(0, "start"), (1, "end")]) }),
        unused("variable", Width::Id, 0)];
}
