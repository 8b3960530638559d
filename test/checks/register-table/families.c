// The built-in table, with headers that are written as each vendor's are.
// RUN: %check %s --prefix=ANY -- --target=thumbv6m-none-eabi
// RUN: %check %s --prefix=ANY,ST,NARROW -- --target=thumbv6m-none-eabi -DST
// RUN: %check %s --prefix=ANY,ST,WIDE -- --target=thumbv6m-none-eabi -DST -DWIDE
// RUN: %check %s --prefix=ANY,GD -- --target=thumbv7m-none-eabi -DGD
// RUN: %check %s --prefix=ANY,NXP -- --target=thumbv7m-none-eabi -DNXP
// RUN: %check %s --prefix=ANY,RP -- --target=thumbv6m-none-eabi -DRP
// RUN: %check %s --prefix=NONE --option embedded-align.MinimumCertainty=certain -- --target=thumbv6m-none-eabi -DST

#include <stdint.h>

#ifdef ST
#define RCC_CR_HSION 1
#define USB_LPMCSR_LMPEN 1
#endif
#define TIM_SR_UIF_Pos (0U)
#define TIM_SR_UIF (0x1UL << TIM_SR_UIF_Pos)
#define TIM_SR_CC1IF ((uint16_t)0x0002)
#define PERIPH_BASE 0x40000000UL
#define USB_PMAADDR (PERIPH_BASE + 0x00006000UL)
#ifdef WIDE
#define USB_DRD_PMAADDR USB_PMAADDR
#endif
#define CLEAR_BIT(reg, bit) ((reg) &= ~(bit))

typedef struct { volatile uint32_t IMR, PR; } EXTI_TypeDef;
// ANY-NOTE: the register table lists 'EXTI_TypeDef.PR' for STM32 (source: stm32-rs, exti/common.yaml)
typedef struct { volatile uint32_t CR1, SR; } TIM_TypeDef;

void stm32(EXTI_TypeDef *exti, TIM_TypeDef *timer) {
  exti->PR |= 1;
  // ANY-WARNING: read-modify-write of 'PR' clears any write-one-to-clear flag that is pending; write just [register-side-effect]
  exti->PR = 1;
  exti->IMR |= 1;
  CLEAR_BIT(timer->SR, TIM_SR_UIF); // ST-WARNING: 'SR' clears any write-zero-to-clear {{.*}} (CC1IF) [register-side-effect]
  // A bit that is no flag is a setting, whose change is only assumed to be safe.
  timer->SR &= ~0x80000000u;
  timer->SR = ~TIM_SR_UIF;

  volatile uint32_t *pending = &exti->PR, *moved = &exti->PR;
  *pending |= 1; // ANY-WARNING: 'PR' [register-side-effect]
  moved = &exti->IMR;
  *moved |= 1;
  (&exti->PR)[-1] |= 1;
}

void packet_memory(const uint32_t *from, unsigned words) {
  volatile uint32_t *to = (volatile uint32_t *)(USB_PMAADDR + 0x40);
  for (unsigned i = 0; i < words; i++)
    to[i] = from[i];
  // NARROW-WARNING: is in the range 0x40006000-0x400063ff, which accepts only 8-bit and 16-bit accesses [access-width]
  // NARROW-NOTE: the register table lists this memory for STM32
  *(volatile uint32_t *)USB_PMAADDR = 0; // NARROW-WARNING: accepts only [access-width]
  *(volatile uint16_t *)USB_PMAADDR = 0; // WIDE-WARNING: accepts only 32-bit [access-width]
}

typedef union {
  struct { uint8_t OVF : 1, ERR : 1, : 2, MC0 : 1, : 3; } bit;
  uint8_t reg;
} TC_INTFLAG_Type;
typedef struct { volatile TC_INTFLAG_Type INTFLAG; } TcCount16;
typedef union { TcCount16 COUNT16; } Tc;

void sam(void) {
  ((Tc *)0x42003400)->COUNT16.INTFLAG.bit.MC0 = 1; // ANY-WARNING: of 'INTFLAG' {{.*}} (OVF, ERR): the write to bit-field 'MC0' [register-side-effect]
  ((Tc *)0x42003400)->COUNT16.INTFLAG.reg = 0x10;
}

typedef struct {
  union {
    volatile uint32_t gintsts;
    volatile struct { uint32_t mode : 1, mismatch : 1, : 30; } gintsts_bm;
  };
  volatile uint32_t hprt;
} dwc2_regs_t;

void dwc2(dwc2_regs_t *usb) {
  usb->gintsts_bm.mismatch = 1; // ANY-WARNING: of 'gintsts' {{.*}} (SOF, USBSUSP, USBRST and 7 more) [register-side-effect]
  usb->hprt |= 0x100; // ANY-WARNING: (PCDET, PENA, PENCHNG, POCCHNG) [register-side-effect]
  usb->hprt = (usb->hprt & ~0x2Eu) | 0x100;
}

#ifdef GD
#define RCU_BASE 0x40021000U
#endif
#define REG32(addr) (*(volatile uint32_t *)(uint32_t)(addr))
#define BIT(x) ((uint32_t)((uint32_t)0x01U << (x)))
#define TIMER_INTF(timerx) REG32((timerx) + 0x10U) // GD-NOTE: lists 'TIMER_INTF' for GD32
#define TIMER_INTF_UPIF BIT(0)
#define TIMER_INTF_CH0IF BIT(1)

void gd32(uint32_t timer) {
  CLEAR_BIT(TIMER_INTF(timer), TIMER_INTF_UPIF); // GD-WARNING: of 'TIMER_INTF' {{.*}} (CH0IF) [register-side-effect]
  TIMER_INTF(timer) = ~TIMER_INTF_UPIF;
}

#ifdef NXP
#define MCU_MEM_MAP_VERSION 0x0100U
#endif
#define LPTMR_CSR_TCF_MASK (0x80U)
typedef struct { volatile uint32_t CSR; } LPTMR_Type;

void nxp(LPTMR_Type *base) {
  base->CSR |= 1; // NXP-WARNING: (TCF) [register-side-effect]
  base->CSR |= LPTMR_CSR_TCF_MASK;
  base->CSR = (base->CSR & ~LPTMR_CSR_TCF_MASK) | 1;
}

#ifdef RP
#define REG_ALIAS_SET_BITS 0x2000
#endif
#define _u(x) x##u
#define ADC_FCS_OVER_BITS _u(0x00000800)
typedef struct { volatile uint32_t cs, fcs; } adc_hw_t;

void rp2(adc_hw_t *adc) {
  adc->fcs |= 1; // RP-WARNING: (OVER) [register-side-effect]
  // This header lacks the macro of its flag.
  adc->cs |= 1;
}
