//! Where each generation keeps an instruction's parts.

use gpu_instr::{OutOfRange, Word, set};

use super::field::{
    VECTOR, address_mode, direct1, direct16, file_of, fit, flag, in_units, indirect1, indirect16,
    register_file, register_type, selection, source, upper_half, valid,
};
use super::{Class, Controls, Native, Scattered, Ternary};
use crate::instr::{Problem, Undecodable};
use crate::operand::{Dst, File, Location, Reg, SrcReg, Type, WriteMask};
use crate::word::{
    AccessMode, AddressMode, DependencyControl, Gen7Bits2, Gen7Bits3, Gen7NativeInstruction,
    Gen8Bits2, Gen8Bits3, Gen8NativeInstruction, RegFile,
};

/// The methods whose fields have the same names in both generations.
macro_rules! same_in_both {
    ($bits3:ident) => {
        type Source = $bits3;

        #[inline(always)]
        fn of(bits: u128) -> Self {
            Self::from_bits(bits)
        }

        #[inline(always)]
        fn bits(self) -> u128 {
            self.to_bits()
        }

        #[inline(always)]
        fn dword3(self) -> u32 {
            self.bits3().ud()
        }

        #[inline(always)]
        fn put_dword3(&mut self, bits: u32) {
            self.set_bits3($bits3::from_bits(bits));
        }

        #[inline(always)]
        fn controls(self, ternary: bool) -> Result<Controls, Undecodable> {
            let header = self.header();
            Ok(Controls {
                opcode: header.opcode(),
                mode: header.access_mode(),
                dependency: header.dependency_control(),
                quarter: header.quarter_control(),
                thread: valid("thread control", header.thread_control())?,
                predicate: header.predicate_control(),
                inverse: header.predicate_inverse(),
                exec: valid("execution size", header.execution_size())?,
                function: header.destreg_or_condmod(),
                acc_write: header.acc_wr_control(),
                breakpoint: header.debug_control(),
                saturate: header.saturate(),
                scattered: self.scattered(ternary),
            })
        }

        #[inline(always)]
        fn put_controls(&mut self, controls: Controls, ternary: bool) {
            let header = (self.header())
                .with_opcode(controls.opcode)
                .with_access_mode(controls.mode)
                .with_dependency_control(controls.dependency)
                .with_quarter_control(controls.quarter)
                .with_thread_control(controls.thread)
                .with_predicate_control(controls.predicate)
                .with_predicate_inverse(controls.inverse)
                .with_execution_size(controls.exec)
                .with_destreg_or_condmod(controls.function)
                .with_acc_wr_control(controls.acc_write)
                .with_debug_control(controls.breakpoint)
                .with_saturate(controls.saturate);
            self.set_header(header);
            self.put_scattered(controls.scattered, ternary);
        }

        #[inline(always)]
        fn copy_controls(&mut self, from: Self) {
            self.set_header(from.header());
            self.put_scattered(from.scattered(false), false);
        }

        #[inline(always)]
        fn dst(self, mode: AccessMode) -> Result<Dst, Undecodable> {
            let (bits1, da1) = (self.bits1(), self.bits1().da1());
            let file = register_file(da1.dest_reg_file())
                .ok_or(Undecodable::reserved("destination file", RegFile::Imm as u8))?;
            let nr = da1.dest_reg_nr();
            let location = match (da1.dest_address_mode(), mode) {
                (AddressMode::Direct, AccessMode::Align1) => {
                    direct1(file, nr, da1.dest_subreg_nr())
                }
                (AddressMode::Direct, AccessMode::Align16) => {
                    direct16(file, nr, bits1.da16().dest_subreg_nr())
                }
                (AddressMode::Indirect, AccessMode::Align1) => indirect1(
                    bits1.ia1().dest_subreg_nr().get(),
                    bits1.ia1().dest_indirect_offset(),
                ),
                (AddressMode::Indirect, AccessMode::Align16) => indirect16(
                    bits1.ia16().dest_subreg_nr().get(),
                    bits1.ia16().dest_indirect_offset(),
                ),
            };
            Ok(Dst {
                reg: Reg { location, ty: register_type(da1.dest_reg_type().get())? },
                stride: da1.dest_horiz_stride(),
                mask: match mode {
                    AccessMode::Align1 => WriteMask::XYZW,
                    AccessMode::Align16 => bits1.da16().dest_writemask(),
                },
            })
        }

        #[inline(always)]
        fn put_dst(&mut self, dst: &Dst, mode: AccessMode) -> Result<(), Problem> {
            let ty = (dst.reg.ty as u8).try_into().map_err(|_| Problem::Type(dst.reg.ty.name()))?;
            let mut bits1 = self.bits1();
            set!(bits1.da1.dest_reg_file = file_of(dst.reg));
            set!(bits1.da1.dest_reg_type = ty);
            set!(bits1.da1.dest_horiz_stride = dst.stride);
            set!(bits1.da1.dest_address_mode = address_mode(dst.reg));
            match (dst.reg.location, mode) {
                (Location::Direct { nr, byte, .. }, AccessMode::Align1) => {
                    set!(bits1.da1.dest_reg_nr = nr);
                    set!(bits1.da1.dest_subreg_nr = fit("offset in bytes", byte)?);
                }
                (Location::Direct { nr, byte, .. }, AccessMode::Align16) => {
                    set!(bits1.da16.dest_reg_nr = nr);
                    set!(bits1.da16.dest_subreg_nr = upper_half(byte)?);
                    set!(bits1.da16.dest_writemask = dst.mask);
                }
                (Location::Indirect { subreg, offset }, AccessMode::Align1) => {
                    set!(bits1.ia1.dest_subreg_nr = fit("address subregister", subreg)?);
                    set!(bits1.ia1.dest_indirect_offset = fit("address offset", offset)?);
                }
                (Location::Indirect { subreg, offset }, AccessMode::Align16) => {
                    set!(bits1.ia16.dest_subreg_nr = fit("address subregister", subreg)?);
                    set!(bits1.ia16.dest_indirect_offset = in_units(offset.into(), VECTOR)?);
                    set!(bits1.ia16.dest_writemask = dst.mask);
                }
            }
            self.set_bits1(bits1);
            Ok(())
        }

        #[inline(always)]
        fn class(self, index: usize) -> Class {
            let da1 = self.bits1().da1();
            if index == 0 {
                (da1.src0_reg_file(), da1.src0_reg_type().get())
            } else {
                self.src1_class()
            }
        }

        #[inline(always)]
        fn put_class(&mut self, index: usize, (file, ty): Class) -> Result<(), OutOfRange> {
            if index != 0 {
                return self.put_src1_class((file, ty));
            }
            let mut bits1 = self.bits1();
            set!(bits1.da1.src0_reg_file = file);
            set!(bits1.da1.src0_reg_type = ty.try_into()?);
            self.set_bits1(bits1);
            Ok(())
        }

        #[inline(always)]
        fn src(
            self,
            index: usize,
            file: File,
            ty: Type,
            mode: AccessMode,
        ) -> Result<SrcReg, Undecodable> {
            let word = if index == 0 { self.src0() } else { self.bits3() };
            let (da1, nr) = (word.da1(), word.da1().src1_reg_nr());
            let location = match (da1.src1_address_mode(), mode) {
                (AddressMode::Direct, AccessMode::Align1) => {
                    direct1(file, nr, da1.src1_subreg_nr())
                }
                (AddressMode::Direct, AccessMode::Align16) => {
                    direct16(file, nr, word.da16().src1_subreg_nr())
                }
                (AddressMode::Indirect, AccessMode::Align1) => {
                    indirect1(word.ia1().src1_subreg_nr().get(), word.ia1().src1_indirect_offset())
                }
                (AddressMode::Indirect, AccessMode::Align16) => indirect16(
                    word.ia16().src1_subreg_nr().get(),
                    word.ia16().src1_indirect_offset(),
                ),
            };
            source(da1, Reg { location, ty }, mode)
        }

        #[inline(always)]
        fn put_src(
            &mut self,
            index: usize,
            source: &SrcReg,
            mode: AccessMode,
        ) -> Result<(), Problem> {
            let mut word = $bits3::from_bits(selection(source, mode).to_bits());
            match (source.reg.location, mode) {
                (Location::Direct { nr, byte, .. }, AccessMode::Align1) => {
                    set!(word.da1.src1_reg_nr = nr);
                    set!(word.da1.src1_subreg_nr = fit("offset in bytes", byte)?);
                }
                (Location::Direct { nr, byte, .. }, AccessMode::Align16) => {
                    set!(word.da16.src1_reg_nr = nr);
                    set!(word.da16.src1_subreg_nr = upper_half(byte)?);
                }
                (Location::Indirect { subreg, offset }, AccessMode::Align1) => {
                    set!(word.ia1.src1_subreg_nr = fit("address subregister", subreg)?);
                    set!(word.ia1.src1_indirect_offset = fit("address offset", offset)?);
                }
                (Location::Indirect { subreg, offset }, AccessMode::Align16) => {
                    set!(word.ia16.src1_subreg_nr = fit("address subregister", subreg)?);
                    set!(word.ia16.src1_indirect_offset = in_units(offset.into(), VECTOR)?);
                }
            }
            if index == 0 {
                self.put_src0(word)
            } else {
                self.set_bits3(word)
            }
            self.put_class(index, (file_of(source.reg), source.reg.ty as u8))
                .map_err(|_| Problem::Type(source.reg.ty.name()))
        }

        #[inline(always)]
        fn dst_class(self) -> Class {
            let da1 = self.bits1().da1();
            (da1.dest_reg_file(), da1.dest_reg_type().get())
        }

        #[inline(always)]
        fn dependency(self) -> DependencyControl {
            self.header().dependency_control()
        }

        #[inline(always)]
        fn start_is_clear(self, ternary: bool) -> bool {
            let bits1 = self.bits1();
            self.header().padding_ok()
                && if ternary {
                    bits1.da3src().padding_ok()
                        && self.bits3().da3src().padding_ok()
                        && !self.has_foreign_bits()
                } else {
                    bits1.da1().padding_ok()
                }
        }

        #[inline(always)]
        fn source_is_clear(self, index: usize, mode: AccessMode) -> bool {
            match (index, mode) {
                (0, AccessMode::Align1) => self.bits2().da1().padding_ok(),
                (0, AccessMode::Align16) => self.bits2().da16().padding_ok(),
                (_, AccessMode::Align1) => self.bits3().da1().padding_ok(),
                (_, AccessMode::Align16) => self.bits3().da16().padding_ok(),
            }
        }

        #[inline(always)]
        fn clear_sources(&mut self) {
            let scattered = self.scattered(false);
            self.put_src0($bits3::from_bits(0));
            self.put_dword3(0);
            // Code 0 fits every field.
            _ = self.put_src1_class((RegFile::Arf, 0));
            self.put_scattered(scattered, false);
        }

        #[inline(always)]
        fn ternary(self) -> Ternary {
            let word = self.bits1().da3src();
            Ternary {
                dst_nr: word.dest_reg_nr(),
                dst_dword: word.dest_subreg_nr(),
                mask: word.dest_writemask(),
                dst_type: word.dest_type().get(),
                src_type: word.src_type().get(),
                negate: [word.src0_negate(), word.src1_negate(), word.src2_negate()],
                abs: [word.src0_abs(), word.src1_abs(), word.src2_abs()],
            }
        }

        #[inline(always)]
        fn put_ternary(&mut self, ternary: Ternary) -> Result<(), OutOfRange> {
            let word = (self.bits1().da3src())
                .with_dest_reg_nr(ternary.dst_nr)
                .with_dest_subreg_nr(ternary.dst_dword)
                .with_dest_writemask(ternary.mask)
                .with_dest_type(ternary.dst_type.try_into()?)
                .with_src_type(ternary.src_type.try_into()?)
                .with_src0_negate(ternary.negate[0])
                .with_src1_negate(ternary.negate[1])
                .with_src2_negate(ternary.negate[2])
                .with_src0_abs(ternary.abs[0])
                .with_src1_abs(ternary.abs[1])
                .with_src2_abs(ternary.abs[2]);
            self.set_bits1(self.bits1().with_da3src(word));
            Ok(())
        }
    };
}

impl Native for Gen7NativeInstruction {
    same_in_both!(Gen7Bits3);

    #[inline(always)]
    fn has_foreign_bits(self) -> bool {
        self.bits1().da3src().dest_reg_file()
    }

    #[inline(always)]
    fn scattered(self, ternary: bool) -> Scattered {
        let (three, two) = (self.bits1().da3src(), self.bits2().da1());
        Scattered {
            we_all: self.header().mask_control(),
            nibble: self.bits1().da1().nib_ctrl(),
            flag: if ternary {
                flag(three.flag_reg_nr(), three.flag_subreg_num())
            } else {
                flag(two.flag_reg_nr(), two.flag_sub_reg_nr())
            },
        }
    }

    #[inline(always)]
    fn put_scattered(&mut self, scattered: Scattered, ternary: bool) {
        let mut word = *self;
        set!(word.header.mask_control = scattered.we_all);
        set!(word.bits1.da1.nib_ctrl = scattered.nibble);
        if ternary {
            set!(word.bits1.da3src.flag_reg_nr = scattered.flag.reg());
            set!(word.bits1.da3src.flag_subreg_num = scattered.flag.subreg());
        } else {
            set!(word.bits2.da1.flag_reg_nr = scattered.flag.reg());
            set!(word.bits2.da1.flag_sub_reg_nr = scattered.flag.subreg());
        }
        *self = word;
    }

    #[inline(always)]
    fn src1_class(self) -> Class {
        let da1 = self.bits1().da1();
        (da1.src1_reg_file(), da1.src1_reg_type().get())
    }

    #[inline(always)]
    fn put_src1_class(&mut self, (file, ty): Class) -> Result<(), OutOfRange> {
        let da1 = self.bits1().da1().with_src1_reg_file(file).with_src1_reg_type(ty.try_into()?);
        self.set_bits1(self.bits1().with_da1(da1));
        Ok(())
    }

    #[inline(always)]
    fn src0(self) -> Gen7Bits3 {
        Gen7Bits3::from_bits(self.bits2().to_bits())
    }

    /// Clears the flag register, so the controls are written last.
    #[inline(always)]
    fn put_src0(&mut self, source: Gen7Bits3) {
        self.set_bits2(Gen7Bits2::from_bits(source.to_bits()));
    }
}

impl Native for Gen8NativeInstruction {
    same_in_both!(Gen8Bits3);

    #[inline(always)]
    fn has_foreign_bits(self) -> bool {
        self.bits1().da3src().src1_type() || self.bits1().da3src().src2_type()
    }

    #[inline(always)]
    fn scattered(self, _ternary: bool) -> Scattered {
        let da1 = self.bits1().da1();
        Scattered {
            we_all: da1.mask_control(),
            nibble: self.header().nib_ctrl(),
            flag: flag(da1.flag_reg_nr(), da1.flag_sub_reg_nr()),
        }
    }

    #[inline(always)]
    fn put_scattered(&mut self, scattered: Scattered, _ternary: bool) {
        let mut word = *self;
        set!(word.header.nib_ctrl = scattered.nibble);
        set!(word.bits1.da1.mask_control = scattered.we_all);
        set!(word.bits1.da1.flag_reg_nr = scattered.flag.reg());
        set!(word.bits1.da1.flag_sub_reg_nr = scattered.flag.subreg());
        *self = word;
    }

    #[inline(always)]
    fn src1_class(self) -> Class {
        let da1 = self.bits2().da1();
        (da1.src1_reg_file(), da1.src1_reg_type().get())
    }

    #[inline(always)]
    fn put_src1_class(&mut self, (file, ty): Class) -> Result<(), OutOfRange> {
        let da1 = self.bits2().da1().with_src1_reg_file(file).with_src1_reg_type(ty.try_into()?);
        self.set_bits2(self.bits2().with_da1(da1));
        Ok(())
    }

    // The sign of an indirect offset is the one bit that the two sources keep in different places.
    #[inline(always)]
    fn src0(self) -> Gen8Bits3 {
        let mut source = Gen8Bits3::from_bits(self.bits2().to_bits());
        set!(source.ia1.src1_indirect_offset = self.bits2().ia1().src0_indirect_offset());
        source
    }

    /// Clears source 1's file and type, so source 0 is written first.
    #[inline(always)]
    fn put_src0(&mut self, source: Gen8Bits3) {
        let mut bits2 = Gen8Bits2::from_bits(source.to_bits());
        set!(bits2.ia1.src0_indirect_offset = source.ia1().src1_indirect_offset());
        set!(bits2.ia1.src1_reg_file = RegFile::Arf);
        self.set_bits2(bits2);
    }
}
