//! The rules of load/store and texture bundles.

use super::{Fault, Report, destination, undefined};
use crate::Target;
use crate::op::{LoadStoreForm, Tag, TextureOp};
use crate::operand::LdstReg;
use crate::program::{Bundle, PairFault, frame};
use crate::word::{IndexFormat, LoadStore, PartialExecution, SamplerType, TextureWord};

pub(super) fn load_store(bundle: LoadStore, report: Report<'_>) {
    for word in [bundle.word1(), bundle.word2()] {
        let Ok(info) = word.op().map(|op| op.info()) else {
            continue;
        };
        let indexes = info.has_address()
            && info.form != LoadStoreForm::CompareExchange
            && word.index_reg() != LdstReg::Zero;
        let fields = [
            ("reg", info.is_store && word.stored().is_none()),
            ("index_format", indexes && word.index_format() == IndexFormat::Reserved),
        ];
        undefined("load/store", fields, report);
        if info.has_result() {
            destination(word.reg(), report);
        }
    }
    if let Some(fault) = PairFault::of(bundle.word1(), bundle.word2()) {
        report(fault.into());
    }
}

pub(super) fn texture(target: Target, word: TextureWord, following: &[u8], report: Report<'_>) {
    let is_barrier = word.op() == Ok(TextureOp::Barrier);
    if is_barrier != (word.r#type() == Tag::Texture4Barrier) {
        report(Fault::BarrierTag);
    }
    out_of_order(target, word, following, report);
    if is_barrier {
        let known = TextureWord::BARRIER.with_type(word.r#type()).with_next_type(word.next_type());
        if word != known.with_out_of_order(word.out_of_order()) {
            report(Fault::UnknownBits("the barrier"));
        }
        return;
    }
    let untyped = word.sampler_type() == SamplerType::None;
    let fields = [
        ("mode", !word.has_defined_mode()),
        ("exec", word.exec() == PartialExecution::Reserved),
        ("sampler_type", untyped != (word.op() == Ok(TextureOp::Mov))),
        ("out_upper", word.out_upper() && word.out_full()),
        ("in_reg_upper", word.in_reg_upper() && word.in_reg_full()),
    ];
    undefined("texture", fields, report);
    if word.unknown4() != 0 || word.unknown8().get() != 0 {
        report(Fault::UnknownBits("texture"));
    }
}

fn out_of_order(target: Target, word: TextureWord, following: &[u8], report: Report<'_>) {
    let count = word.out_of_order().get();
    if count != 0 && !target.has_out_of_order() {
        return report(Fault::NoOutOfOrder(count));
    }
    let is_result = |read| word.writes(target).any(|result| result.overlaps(read));
    let independent = |(_, bundle): &(usize, Bundle)| {
        matches!(bundle, Bundle::Alu(_) | Bundle::LoadStore(_))
            && bundle.branches().next().is_none()
            && !bundle.reads(target).into_iter().any(is_result)
    };
    let safe = frame::bundles(following).take(count.into()).take_while(independent).count() as u8;
    if safe < count {
        report(Fault::OutOfOrder { count, safe });
    }
}
